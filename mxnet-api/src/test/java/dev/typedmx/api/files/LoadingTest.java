package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.api.ArrayFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class LoadingTest extends FileTest {
  @ParameterizedTest
  @EnumSource
  void aFileThatIsCutAnywhereIsRefused(ArrayFormat format) throws IOException {
    NDArray dense = mx.array(new int[] {1, 2, 3});
    byte[] file =
        saved(
            format == ArrayFormat.NPY || format == ArrayFormat.SAFETENSORS
                ? Map.of("a", dense)
                : Map.of("a", dense, "m", csr()),
            format);

    for (int length = 0; length < file.length; length++) {
      assertRefused(Arrays.copyOf(file, length), length < 8 ? "Cannot load" : "cut short");
    }
  }

  @Test
  void otherKindsOfFileAreNamed() throws IOException {
    assertRefused(new byte[0], "not a .params, .npy, .npz or .safetensors file", "empty");
    assertRefused(new Bytes().text("\037\213\10").get(), "gzipped");
    assertRefused(new Bytes().text("version https://git-lfs.test/spec/v1").get(), "git lfs pull");
    assertRefused(new Bytes().text("\200\4\225").get(), "pickle");
    assertRefused(new Bytes().text("<!DOCTYPE html>").get(), "starts with \"<!DOCTYPE html>\"");
    Path graph = Files.writeString(folder.resolve("net-symbol.json"), "{\"nodes\": []}");
    assertFails(IOException.class, () -> mx.load(graph), graph.toString(), "JSON");
    assertFails(IOException.class, () -> mx.load(folder), "folder");
    assertFails(NoSuchFileException.class, () -> mx.load(folder.resolve("absent")), "absent");
  }

  @ParameterizedTest
  @EnumSource
  void aLongStreamThatTricklesIsReadToItsEndAndLeftOpen(ArrayFormat format) throws IOException {
    int[] values = IntStream.range(0, 2_200_000).toArray();
    InputStream in =
        new ByteArrayInputStream(saved(Map.of("arr_0", mx.array(values)), format)) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, pos < 100 ? 1 : 5001));
          }

          @Override
          public void close() {
            throw new AssertionError("closed");
          }
        };

    assertThat(Arrays.mismatch(mx.load(in).get("arr_0").toIntArray(), values)).isEqualTo(-1);
    assertThat(in.read()).isEqualTo(-1);
  }

  @Test
  void aFileInAJarIsSavedAndLoaded() throws IOException {
    URI jar = URI.create("jar:" + folder.resolve("model.jar").toUri());
    try (FileSystem files = FileSystems.newFileSystem(jar, Map.of("create", true))) {
      mx.save(files.getPath("w.npz"), mx.array(new int[] {3}));
      mx.save(files.getPath("w.npz"), mx.array(new int[] {4}));

      assertThat(describe(mx.load(files.getPath("w.npz")))).containsExactly("arr_0 int32 (1,) [4]");
    }
  }

  @Test
  void theArraysBelongToTheScope() throws IOException {
    NDArray array = load(Bytes.vector(1)).get("arr_0");
    mx.close();

    assertThat(array.isClosed()).isTrue();
    assertFails(IllegalStateException.class, () -> load(Bytes.vector(1)), "closed");
  }
}
