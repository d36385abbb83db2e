package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.ffi.Adt;
import dev.typedmx.ffi.MXMap;
import dev.typedmx.ffi.MXObject;
import dev.typedmx.ffi.MXString;
import dev.typedmx.ffi.ObjectTypes;
import dev.typedmx.ffi.PackedFunction;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What is different on MXNet 1.9.1. The shared tests cover what is not. */
@OnlyOn(line = "1.9", because = "It is about what 1.9.1 lacks or does differently")
class OlderLineTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void theFirstProgramRuns() {
    NDArray x = mx.array(new float[] {1, 2, 3, 4}, Shape.of(1, 1, 2, 2));
    NDArray w = mx.np().ones(Shape.of(8, 1, 1, 1));
    NDArray y = mx.npx().convolution(x, w, Shape.of(1, 1), 8, o -> o.stride(2, 2));

    assertThat(mx.np().sum(mx.np().add(y, 0.5), o -> o.axis(1)).item()).isEqualTo(12);
  }

  @Test
  void whatTheLibraryLacksIsAbsent() {
    assertThat(methods(MX.class)).containsAtLeast("iterators", "loader", "loadModel", "legacy");
    assertThat(methods(MX.class)).containsNoneOf("trace", "datasets", "batchify", "samplers");
  }

  /** The comparison with NumPy passes over these, and the manual lists them. */
  @Test
  void theManualListsTheNumpyFunctionsThatAreAbsent() throws IOException {
    List<String> present = methods(Np.class);
    List<String> absent =
        Files.readAllLines(Path.of("src/test/resources/public-signatures.txt")).stream()
            .filter(line -> line.matches("Np (\\w+)\\(.*"))
            .map(line -> line.replaceFirst("Np (\\w+)\\(.*", "$1"))
            .distinct()
            .filter(name -> !present.contains(name))
            .sorted()
            .toList();

    assertThat(Files.readString(Path.of("../docs/lines.md")))
        .contains("`np()` lacks `" + String.join("`, `", absent) + "`.");
  }

  @Test
  void anOperatorAnswersToBothOfItsNames() {
    List<NDArray> a = List.of(mx.array(new float[] {1, 2}));

    assertThat(mx.invoke("_np_sum", a, Map.of()).get(0).item()).isEqualTo(3);
    assertThat(mx.invoke("_npi_sum", a, Map.of()).get(0).item()).isEqualTo(3);
    assertRefused(
        RuntimeException.class,
        () -> mx.invoke("_npi_kron", a, Map.of()),
        "MXNet 1.9.1 has no operator named _npi_kron");
  }

  @Test
  void aDtypeThatTheLibraryLacksIsRefused(@TempDir Path folder) throws IOException {
    assertRefused(
        IllegalArgumentException.class,
        () -> mx.array(new short[] {1}),
        "MXNet 1.9.1 has no int16 arrays");
    assertRefused(
        IllegalArgumentException.class,
        () -> mx.np().cast(mx.array(new int[] {1}), DType.UINT32),
        "UINT32");

    Path file = folder.resolve("a.npy");
    mx.save(file, mx.array(new int[] {1}));
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(file, bytes.replace("<i4", "<u4"), StandardCharsets.ISO_8859_1);
    assertRefused(IOException.class, () -> mx.load(file), "MXNet 1.9.1 has no uint32 arrays");
  }

  @Test
  void halvesInFortranOrderLoadWithoutInt16(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.npy");
    mx.save(file, mx.array(new double[] {1.5, -2, 3, 4, 5, 1000}, Shape.of(2, 3), DType.FLOAT16));
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(file, bytes.replace("False", "True "), StandardCharsets.ISO_8859_1);

    assertThat(mx.load(file).get("arr_0").toDoubleArray())
        .isEqualTo(new double[] {1.5, 3, 5, -2, 4, 1000});
  }

  @Test
  void rowsCanBeNormalizedAfterFeatureMapsOfOnePixel() {
    NDArray ones = mx.np().ones(Shape.of(256));
    NDArray zeros = mx.np().zeros(Shape.of(256));
    NDArray maps =
        mx.npx()
            .convolution(
                mx.np().ones(Shape.of(1, 256, 2, 2)),
                mx.np().ones(Shape.of(256, 256, 3, 3)),
                Shape.of(3, 3),
                256,
                o -> o.pad(1, 1).stride(2, 2));
    mx.nd().batchNorm(maps, ones, zeros, mx.np().copy(zeros), mx.np().copy(ones)).toFloatArray();

    NDArray rows =
        mx.nd()
            .batchNorm(
                mx.np().ones(Shape.of(1, 256)),
                ones,
                zeros,
                mx.np().copy(zeros),
                mx.np().copy(ones));

    assertThat(rows.toDoubleArray()[0]).isWithin(1e-3).of(1);
  }

  @Test
  void theSingularValuesOfANanAreNans() {
    NDArray a = mx.array(new float[] {Float.NaN, 1, 1, 0}, Shape.of(2, 2));

    assertThat(mx.np().linalg().svd(a).s().toFloatArray())
        .isEqualTo(new float[] {Float.NaN, Float.NaN});
  }

  @Test
  void legacyFunctionsTakeThisLinesArguments() {
    assertThat(mx.legacy().setValue(3, mx.array(new float[] {1})).item()).isEqualTo(3);
  }

  @Test
  void promotionPassesOverTheDtypesThatTheLibraryLacks() {
    NDArray unsigned = mx.array(new long[] {200}, Shape.of(1), DType.UINT8);

    NDArray sum = mx.np().add(unsigned, mx.array(new byte[] {100}));

    assertThat(sum.dtype()).isEqualTo(DType.INT32);
    assertThat(sum.item()).isEqualTo(300);
  }

  @Test
  void aLoaderMapsEachItemByRunningTheFunction() {
    Dataset<NDArray> doubled =
        Dataset.<NDArray>of(5, (m, i) -> m.array(new long[] {i}))
            .map((m, a) -> m.np().multiply(a, 2));
    Batchify<NDArray> join = (m, samples) -> m.np().concatenate(samples);
    List<String> batches = new ArrayList<>();

    try (DataLoader<NDArray> loader = mx.loader(doubled, join).batchSize(3).workers(2).build()) {
      loader.forEach(batch -> batches.add(Arrays.toString(batch.toLongArray())));
    }

    assertThat(batches).containsExactly("[0, 2, 4]", "[6, 8]").inOrder();
  }

  @Test
  void packedFunctionsTakeThisLinesTypeCodes() {
    NDArray a = mx.array(new float[] {1, 2});

    Object zeros = PackedFunction.get("_npi.zeros").call(mx, Shape.of(2, 3), "int32", null);
    Object product = PackedFunction.get("_npi.tensordot").call(mx, a, a, 1);
    Object box = PackedFunction.get("_Integer").call(mx, 7);

    assertThat(((NDArray) zeros).shape()).isEqualTo(Shape.of(2, 3));
    assertThat(((NDArray) zeros).dtype()).isEqualTo(DType.INT32);
    assertThat(((NDArray) product).item()).isEqualTo(5);
    assertThat(box).isInstanceOf(MXObject.class);
    assertThat(box.toString()).endsWith(", 7)");
  }

  @Test
  void containersAreRefusedWithTheVersion() {
    for (Executable call :
        List.<Executable>of(
            () -> Adt.of(mx, 1),
            () -> MXMap.of(mx, Map.of()),
            () -> MXString.of(mx, "text"),
            () -> PackedFunction.get("_Integer").call(mx, Map.of("a", 1)),
            () -> PackedFunction.get("_Integer").call(mx, List.of("a")),
            () -> PackedFunction.get("_Integer").call(mx, List.of(0.5)),
            () -> ObjectTypes.indexOf("MXNet.ADT"))) {
      assertRefused(UnsupportedOperationException.class, call, "needs MXNet 2.0: MXNet 1.9.1");
    }
    assertRefused(
        IllegalArgumentException.class,
        () -> PackedFunction.get("_Map"),
        "MXNet 1.9.1 has no packed function");
  }

  private static void assertRefused(Class<? extends Exception> type, Executable call, String text) {
    assertThat(assertThrows(type, call)).hasMessageThat().contains(text);
  }

  private static List<String> methods(Class<?> type) {
    return Stream.of(type.getMethods()).map(Method::getName).toList();
  }
}
