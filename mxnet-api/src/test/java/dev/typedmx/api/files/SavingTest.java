package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.api.TestedLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

final class SavingTest extends FileTest {
  @ParameterizedTest
  @EnumSource
  void everyDtypeKeepsItsBitsInEveryShape(ArrayFormat format) throws IOException {
    Random random = new Random(1);
    for (DType dtype : TestedLine.DTYPES) {
      for (Shape shape : List.of(Shape.of(), Shape.of(0), Shape.of(2, 0, 3), Shape.of(7, 1, 9))) {
        byte[] bytes = new byte[(int) shape.size() * dtype.byteSize()];
        random.nextBytes(bytes);
        NDArray array = mx.fromRawBytes(ByteBuffer.wrap(bytes), shape, dtype);

        NDArray loaded = load(saved(Map.of("arr_0", array), format)).get("arr_0");

        assertThat(loaded.dtype()).isEqualTo(dtype);
        assertThat(loaded.shape()).isEqualTo(shape);
        assertThat(loaded.toRawBytes()).isEqualTo(array.toRawBytes());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PARAMS", "NPZ"})
  void namesOrderAndStorageAreKept(ArrayFormat format) throws IOException {
    NDArray none = mx.array(new long[0]);
    Map<String, NDArray> arrays = new LinkedHashMap<>();
    for (String name : List.of("z", "Z", "", "arg:a/b.npy", "../größe 😀", "arr_0")) {
      arrays.put(name, mx.array(new int[] {arrays.size()}).asReadOnly());
    }
    arrays.put("csr", csr());
    arrays.put("rows", rowSparse());
    arrays.put(
        "no rows", mx.rowSparse(mx.array(new float[0], Shape.of(0, 2)), none, Shape.of(3, 2)));
    arrays.put(
        "no values", mx.csr(mx.array(new float[0]), none, mx.array(new long[3]), Shape.of(2, 2)));

    assertThat(describe(load(saved(arrays, format)))).isEqualTo(describe(arrays));
    assertHolds(saved(Map.of("arr_0", csr()), format), "arr_0 " + describe(csr()));
    assertHolds(saved(Map.of(), format));
  }

  @ParameterizedTest
  @CsvSource({"a.npy, NPY", "a.NPZ, NPZ", "a.params, PARAMS", "a, PARAMS"})
  void theNameChoosesTheFormat(String name, ArrayFormat format) throws IOException {
    NDArray array = mx.array(new int[] {1});
    mx.save(folder.resolve(name), array);

    assertThat(Files.readAllBytes(folder.resolve(name)))
        .isEqualTo(saved(Map.of("arr_0", array), format));
  }

  @Test
  void whatAFormatCannotHoldLeavesTheOldFileAlone() throws IOException {
    NDArray scalar = mx.array(new int[] {1}, Shape.of());

    assertNotSaved("a.npy", Map.of("a", scalar, "b", scalar), "one array, not 2");
    assertNotSaved("a.npy", Map.of("a", csr()), "sparse");
    assertNotSaved("a.params", Map.of("a", scalar, "b", csr()), "0-d", ".npz");
    assertNotSaved("a.params", Map.of("\uD800", scalar), "surrogate");
    assertNotSaved("a.npz", Map.of("a\0b", scalar), "NUL");
    assertNotSaved("a.npz", Map.of("n".repeat(65_001), scalar), "limit");
    assertNotSaved("a.npz", Map.of("m", csr(), "m/data", scalar), "\"m/data\"");
  }

  @Test
  void aClosedArrayIsNamedBeforeAnythingIsWritten() {
    NDArray closed = mx.array(new int[] {1});
    closed.close();
    Map<String, NDArray> arrays =
        new TreeMap<>(Map.of("a", mx.array(new int[1 << 16]), "b", closed));
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    assertFails(IllegalStateException.class, () -> mx.save(out, arrays), "\"b\" is closed");
    assertThat(out.size()).isEqualTo(0);
  }

  @ParameterizedTest
  @EnumSource
  void aFailedWriteIsReported(ArrayFormat format) {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left");
          }
        };

    assertFails(
        IOException.class,
        () -> mx.save(full, Map.of("a", mx.array(new int[1])), format),
        "No space left");
  }

  @Test
  void aPlaceThatCannotBeWrittenIsNamed() throws IOException {
    NDArray array = mx.array(new int[1]);
    Path underFile = Files.createFile(folder.resolve("file")).resolve("a.npy");

    assertFails(
        IOException.class,
        () -> mx.save(folder.resolve("no/a.npy"), array),
        "no/a.npy",
        "folder does not exist");
    assertFails(IOException.class, () -> mx.save(underFile, array), "file/a.npy");
    assertFails(IOException.class, () -> mx.save(folder, array), "folder");
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndItsLinks() throws IOException {
    Path file = Files.createFile(folder.resolve("private.npy"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("latest.npy"), file);

    mx.save(link, mx.array(new int[] {5}));

    assertThat(describe(mx.load(file))).containsExactly("arr_0 int32 (1,) [5]");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  private void assertNotSaved(String name, Map<String, NDArray> arrays, String... parts)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), "old");

    assertFails(IllegalArgumentException.class, () -> mx.save(file, arrays), parts);
    assertThat(Files.readString(file)).isEqualTo("old");
    assertThat(folder.toFile().list()).asList().containsExactly(name);
    Files.delete(file);
  }
}
