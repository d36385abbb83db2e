package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.data.Pictures.encode;
import static dev.typedmx.api.data.Pictures.ramp;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.LoadException;
import dev.typedmx.api.ops.ImageRecordIteratorBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ImageIteratorTest extends ScopedTest {
  private final List<byte[]> images = new ArrayList<>();
  @TempDir Path folder;
  private Path rec;

  @BeforeEach
  void packFiveImages() throws IOException {
    for (int i = 0; i < 5; i++) {
      images.add(encode(ramp(9, 5, 10 * i), "png"));
    }
    rec = Pictures.pack(folder.resolve("odd; name?#.rec"), images);
  }

  private ImageRecordIteratorBuilder centres(int batchSize) {
    return mx.iterators().imageRecord(rec, Shape.of(3, 1, 1), batchSize);
  }

  @Test
  void everyPassHasEachImageOnce() throws IOException {
    DataLoader<Pair> batches = centres(3).idx(Pictures.idx(rec)).build();
    String expected = "[0, 4, 2, 10, 4, 2, 20, 4, 2] [0, 1, 2] | [30, 4, 2, 40, 4, 2] [3, 4]";

    assertThat(batches.size()).isEqualTo(2);
    assertThat(pass(batches)).isEqualTo(expected);
    assertThat(batches.iterator().next().first().shape()).isEqualTo(Shape.of(3, 3, 1, 1));
    assertThat(pass(batches)).isEqualTo(expected);
  }

  @Test
  void anIndexWithAMarkAndAHeaderSelectsItsSplit() throws IOException {
    List<String> lines = Files.readAllLines(Pictures.idx(rec));
    Path split = rec.resolveSibling("validation.idx");
    Files.writeString(split, "\uFEFFkey\toffset\n" + lines.get(3) + "\n" + lines.get(1) + "\n");

    try (DataLoader<Pair> batches = centres(9).idx(split).build()) {
      assertThat(batches.iterator().next().second().toDoubleArray()).isEqualTo(new double[] {3, 1});
    }
  }

  @Test
  void optionsReachTheLibrary() throws IOException {
    assertThat(pass(centres(9).meanR(10).stdG(2).numParts(2).partIndex(0).build()))
        .isEqualTo("[-10, 2, 2, 0, 2, 2] [0, 1]");
    assertThat(centres(1).dtype(DType.UINT8).build().iterator().next().first().dtype())
        .isEqualTo(DType.UINT8);
  }

  @Test
  void anImageOfTheRightSizeKeepsEveryPixel() throws IOException {
    for (ImageColor color : ImageColor.values()) {
      NDArray decoded = mx.decodeImage(images.get(0), color);
      Shape shape = Shape.of(decoded.shape().get(2), 5, 9);
      NDArray batch = mx.iterators().imageRecord(rec, shape, 1).build().iterator().next().first();

      assertThat(batch.toIntArray())
          .isEqualTo(mx.nd().transpose(decoded, o -> o.axes(2, 0, 1)).toIntArray());
    }
  }

  @Test
  void theSeedDecidesOrderAndAugmentationForAnyNumberOfThreads() throws IOException {
    ImageRecordIteratorBuilder builder = centres(2).shuffle(true).randCrop(true).seed(4);
    DataLoader<Pair> alone = builder.preprocessThreads(0).build();
    DataLoader<Pair> helped = builder.preprocessThreads(3).build();
    String first = pass(alone);
    String second = pass(alone);

    assertThat(second).isNotEqualTo(first);
    assertThat(pass(helped) + pass(helped)).isEqualTo(first + second);
  }

  @Test
  void aBadImageIsAnErrorAndTheIteratorClosesMidPass() throws IOException {
    byte[] jpeg = encode(ramp(9, 9, 0), "jpg");
    for (byte[] bad : List.of(new byte[50], Arrays.copyOf(jpeg, jpeg.length - 9))) {
      images.set(3, bad);
      Pictures.pack(rec, images);
      try (DataLoader<Pair> batches = centres(1).resize(4).build()) {
        assertFails(LoadException.class, () -> pass(batches), "item 3", rec + ", offset");
        assertThat(batches.iterator().next().second().item()).isEqualTo(0);
      }
    }
  }

  @Test
  void aGarbledCutOrEmptyFileIsAnError() throws IOException {
    byte[] whole = Files.readAllBytes(rec);
    for (byte[] bad : List.of(new byte[64], Arrays.copyOf(whole, whole.length - 8), new byte[0])) {
      Files.write(rec, bad);
      assertFails(IOException.class, centres(1)::build, rec + ", offset");
    }
  }

  @Test
  void optionsThatTheLibraryCannotFollowAreErrors() {
    Class<IllegalArgumentException> refused = IllegalArgumentException.class;

    assertFails(refused, centres(0)::build, "batchSize");
    assertFails(refused, centres(1).dtype(DType.FLOAT64)::build, "dtype");
    assertFails(refused, mx.iterators().imageRecord(rec, Shape.of(2, 1, 1), 1)::build, "channels");
    assertFails(
        refused, mx.iterators().imageRecord(rec, Shape.of(1, 1, 1), 1).pcaNoise(1)::build, "three");
    assertFails(
        LoadException.class, () -> pass(centres(2).maxCropSize(99).build()), "max_crop_size");
    assertFails(LoadException.class, () -> pass(centres(2).resize(0).build()), "items [0, 1]");
    assertFails(
        LoadException.class,
        () -> pass(mx.iterators().imageRecord(rec, Shape.of(1, 1, 1), 2).randomH(5).build()),
        "items [0, 1]");
  }
}
