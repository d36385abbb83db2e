package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.api.MX;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a scope and a folder, and checks that closing the scope leaves no handle. */
abstract class FileTest {
  private final long handles = MX.liveHandles();
  final MX mx = MX.open();
  @TempDir Path folder;

  @AfterEach
  void leavesNoHandle() {
    mx.close();
    // The collector may meanwhile free what other tests have left to it.
    assertThat(MX.liveHandles()).isAtMost(handles);
  }

  Map<String, NDArray> load(byte[] file) throws IOException {
    return mx.load(new ByteArrayInputStream(file));
  }

  byte[] saved(Map<String, NDArray> arrays, ArrayFormat format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    mx.save(out, arrays, format);
    return out.toByteArray();
  }

  /** Checks what a file holds, as a stream and on disk: {@code x int32 (2,) [1, 2]}. */
  void assertHolds(byte[] file, String... arrays) throws IOException {
    assertThat(describe(load(file))).containsExactlyElementsIn(arrays).inOrder();
    Path path = Files.write(folder.resolve("any name"), file);
    assertThat(describe(mx.load(path))).containsExactlyElementsIn(arrays).inOrder();
  }

  void assertRefused(byte[] file, String... parts) {
    long before = MX.liveHandles();
    assertFails(IOException.class, () -> load(file), parts);
    assertThat(MX.liveHandles()).isAtMost(before);
  }

  /** [[0, 5, 0], [6, 0, 7]] */
  NDArray csr() {
    return mx.csr(
        mx.array(new float[] {5, 6, 7}),
        mx.array(new long[] {1, 0, 2}),
        mx.array(new long[] {0, 1, 3}),
        Shape.of(2, 3));
  }

  /** [[0, 0], [1, 2], [0, 0]] */
  NDArray rowSparse() {
    return mx.rowSparse(
        mx.array(new float[] {1, 2}, Shape.of(1, 2)), mx.array(new long[] {1}), Shape.of(3, 2));
  }

  static List<String> describe(Map<String, NDArray> arrays) {
    return arrays.entrySet().stream()
        .map(named -> named.getKey() + " " + describe(named.getValue()))
        .toList();
  }

  static String describe(NDArray array) {
    return "%s %s %s%s"
        .formatted(
            array.dtype().numpyName(),
            array.shape(),
            array.storageType() == StorageType.DENSE ? "" : array.storageType() + " ",
            Arrays.toString(array.toDoubleArray()).replaceAll("\\.0\\b", ""));
  }

  static void assertFails(Class<? extends Throwable> type, Executable call, String... parts) {
    String message = assertThrows(type, call).getMessage();
    for (String part : parts) {
      assertThat(message).contains(part);
    }
  }
}
