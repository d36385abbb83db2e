package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.typedmx.DType;
import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.Triple;
import dev.typedmx.api.BatchFunction;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Optimizer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Opens what an earlier version stored. Write.java, beside the files, has their contents.
 *
 * <p>A stream names classes, so this also lists the only ones that a new stream may name. Put a new
 * serial form in {@code dev.typedmx.serial}.
 */
final class StoredFilesTest {
  private static final Path STORED = Path.of("src/test/resources/stored");

  private final MX mx = MX.open();
  private final Map<String, NDArray> input =
      Map.of("data", mx.array(new float[] {1, 2}, Shape.of(1, 2)));

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void arraysKeepTheirElementsStorageAndReadOnlyState() throws Exception {
    List<NDArray> arrays = read("arrays.ser");
    arrays.forEach(mx::adopt);

    assertThat(arrays.stream().map(NDArray::shape).toList())
        .isEqualTo(List.of(Shape.of(2, 3), Shape.of(2), Shape.of(2, 3), Shape.of(4)));
    assertThat(arrays.stream().map(NDArray::dtype).toList())
        .isEqualTo(List.of(DType.FLOAT64, DType.INT64, DType.FLOAT32, DType.FLOAT32));
    assertThat(arrays.stream().map(NDArray::storageType).toList())
        .isEqualTo(
            List.of(StorageType.DENSE, StorageType.DENSE, StorageType.CSR, StorageType.ROW_SPARSE));
    assertThat(arrays.stream().map(NDArray::isReadOnly).toList())
        .isEqualTo(List.of(false, true, false, false));
    assertThat(arrays.get(0).toDoubleArray())
        .isEqualTo(new double[] {0.1, -2, 3, Double.NaN, 5, 6});
    assertThat(arrays.get(1).toLongArray()).isEqualTo(new long[] {1L << 60, -1});
    assertNear(arrays.get(2), 0, 0, 5, 6, 0, 0);
    assertNear(arrays.get(3), 0, 5, 0, 6);
  }

  @Test
  void aLoadedModelOpensSerializedAndExported() throws Exception {
    try (Model serialized = read("loaded.ser")) {
      for (Model model : List.of(serialized, export("loaded"))) {
        assertThat(model.inputNames()).containsExactly("data");
        assertThat(model.layerNames()).containsExactly("fc_output", "bn_output").inOrder();
        assertThat(model.trainableParameters().keySet()).containsExactly("w", "gamma", "beta");
        assertThat(model.auxiliaryStates().keySet()).containsExactly("mean", "var");
        // The dense layer gives (5, 11), which is normalized to (4, 4).
        assertNear(model.predict(mx, input).get(0), 18, 32);
      }
    }
  }

  @Test
  void aTracedModelOpensSerializedAndExported() throws Exception {
    try (Model serialized = read("traced.ser")) {
      assertThat(serialized.inputNames()).containsExactly("data", "unused").inOrder();
      for (Model model : List.of(serialized, export("traced"))) {
        assertNear(model.parameters().get("w"), 1, 2, 3, 4);
        assertNear(model.predict(mx, input).get(0), 7 + 5, 10 + 6);
      }
    }
  }

  @Test
  void batchifyFunctionsKeepTheirOptionsAlsoWhenStoredAgain() throws Exception {
    List<BatchFunction<Item, Item>> stored = read("batchify.ser");
    List<BatchFunction<Item, Item>> again = deserialize(serialize(stored, new HashSet<>()));
    NDArray one = mx.array(new int[] {1});
    NDArray two = mx.array(new int[] {2, 3});
    String stacked = "INT32 [1, 1]";
    String padded = "INT64 [1, -1, -1, 2, 3, -1]";

    for (List<BatchFunction<Item, Item>> functions : List.of(stored, again)) {
      assertThat(batch(functions.get(0), new Pair(one, one), new Pair(two, one)))
          .isEqualTo(List.of(padded, stacked));
      assertThat(batch(functions.get(1), new Triple(one, one, one), new Triple(one, one, two)))
          .isEqualTo(List.of(stacked, stacked, padded));
      assertThat(batch(functions.get(2), new Pair(one, one), new Pair(two, one)))
          .isEqualTo(List.of("INT32 [1, 9, 2, 3]", "INT64 [1, 2]", stacked));
      assertThat(
              batch(functions.get(3), new Items(List.of(one, one)), new Items(List.of(one, two))))
          .isEqualTo(List.of(stacked, padded));
    }
  }

  @Test
  void sgdGoesOnWithItsRateAndMomentum() throws IOException {
    NDArray p = mx.array(new float[] {0, 0});
    Optimizer sgd = Optimizer.sgd(mx, Map.of("p", p), 1, o -> o.momentum(0.5));
    sgd.restore(STORED.resolve("sgd.params"));

    assertNear(sgd.state(mx).get("steps:p"), 2);
    step(sgd, p, 4, -8);
    assertNear(p, -1.75, 3.5);
  }

  @Test
  void adamGoesOnWithItsRateAveragesAndCount() throws IOException {
    NDArray p = mx.array(new float[] {0, 0});
    Optimizer adam = Optimizer.adam(mx, Map.of("p", p), 1, o -> o.beta1(0.5).beta2(0.75));
    adam.restore(STORED.resolve("adam.npz"));

    assertNear(adam.state(mx).get("mean:p"), 3, -6);
    assertNear(adam.state(mx).get("variance:p"), 7, 28);
    step(adam, p, 0, 0);
    double third = 0.25 * (1.5 / (1 - 0.125)) / Math.sqrt(5.25 / (1 - Math.pow(0.75, 3)));
    assertNear(p, -third, third);
  }

  /** A stream names classes, so these can never move. All others can. */
  @Test
  void todaysStreamsNameOnlyTheClassesThatAreKeptForThem() throws Exception {
    Set<String> named = new HashSet<>();
    List<NDArray> arrays = read("arrays.ser");
    arrays.forEach(mx::adopt);
    try (Model model = read("traced.ser")) {
      serialize(List.of(arrays, model, read("batchify.ser")), named);
    }

    named.removeIf(name -> name.startsWith("java.") || name.startsWith("dev.typedmx.serial."));
    assertThat(named)
        .containsExactly(
            "dev.typedmx.DType", "dev.typedmx.SerialArray", "dev.typedmx.api.Model$Serial");
  }

  private Model export(String name) throws IOException {
    return mx.loadModel(
        STORED.resolve(name + "-symbol.json"), STORED.resolve(name + "-0007.params"));
  }

  private List<String> batch(BatchFunction<Item, Item> function, Item... samples) {
    return function.apply(mx, List.of(samples)).arrays().stream()
        .map(array -> array.dtype() + " " + Arrays.toString(array.toLongArray()))
        .toList();
  }

  private void step(Optimizer optimizer, NDArray parameter, float... gradient) {
    parameter.attachGrad();
    try (MX tape = mx.recording()) {
      tape.np().multiply(parameter, tape.array(gradient)).backward();
    }
    optimizer.step();
  }

  private static void assertNear(NDArray actual, double... expected) {
    assertArrayEquals(expected, actual.toDoubleArray(), 1e-5);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T read(String file) throws IOException, ClassNotFoundException {
    return deserialize(Files.readAllBytes(STORED.resolve(file)));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Callers know the contents.
  private static <T> T deserialize(byte[] bytes) throws IOException, ClassNotFoundException {
    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }

  private static byte[] serialize(Object object, Set<String> named) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          @Override
          protected void annotateClass(Class<?> type) {
            named.add((type.isArray() ? type.getComponentType() : type).getName());
          }
        }) {
      out.writeObject(object);
    }
    return bytes.toByteArray();
  }
}
