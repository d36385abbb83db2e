package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.ops.MnistIteratorBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MnistTest extends ScopedTest {
  private final byte[] images =
      HexFormat.of().parseHex("00000803000000030000000100000002004080c02000");
  private final byte[] labels = HexFormat.of().parseHex("0000080100000003070809");

  @TempDir Path folder;

  private MnistIteratorBuilder mnist(byte[] x, byte[] y) throws IOException {
    return mx.iterators()
        .mnist(
            Files.write(folder.resolve("images"), x), Files.write(folder.resolve("labels"), y), 2);
  }

  @Test
  void plainAndGzippedFilesGiveEveryImage() throws IOException {
    String expected = "[0, 0.25, 0.5, 0.75] [7, 8] | [0.125, 0] [9]";

    assertThat(pass(mnist(images, labels).shuffle(false).build())).isEqualTo(expected);
    assertThat(pass(mnist(gzip(images), gzip(labels)).shuffle(false).build())).isEqualTo(expected);
  }

  @Test
  void shufflingKeepsImagesWithTheirLabels() throws IOException {
    DataLoader<Pair> batches = mnist(images, labels).flat(true).seed(1).build();
    for (int epoch = 0; epoch < 4; epoch++) {
      Pair batch = batches.iterator().next();
      assertThat(batch.first().shape()).isEqualTo(Shape.of(2, 2));
      assertThat(batch.first().toDoubleArray()[0])
          .isEqualTo(List.of(0.0, 0.5, 0.125).get(batch.second().toIntArray()[0] - 7));
    }
    assertThat(mnist(images, labels).build().iterator().next().first().shape())
        .isEqualTo(Shape.of(2, 1, 1, 2));
  }

  @Test
  void aCutAnywhereIsAnError() throws IOException {
    for (byte[] whole : List.of(images, gzip(images))) {
      for (int length = 0; length < whole.length; length++) {
        assertFails(
            IOException.class,
            mnist(Arrays.copyOf(whole, length), labels)::build,
            "images, offset");
      }
    }
  }

  @Test
  void filesThatDoNotBelongTogetherAreRefused() throws IOException {
    byte[] two = HexFormat.of().parseHex("00000801000000020708");

    assertFails(IOException.class, mnist(images, two)::build, "2 labels", "3 images");
    assertFails(IOException.class, mnist(labels, images)::build, "not an MNIST file of images");
    assertFails(IOException.class, mnist(images, Arrays.copyOf(labels, 12))::build, "goes on");
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
