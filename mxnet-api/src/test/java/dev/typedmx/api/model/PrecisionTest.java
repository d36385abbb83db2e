package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Range;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Precision;
import dev.typedmx.internal.load.Processor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whether a lower precision is quicker depends on the machine, so these hold either way. */
final class PrecisionTest {
  private static final Shape IMAGE = Shape.of(1, 64, 28, 28);

  private final MX mx = MX.open();
  private final Random random = new Random(7);
  private final Map<String, NDArray> weights = new HashMap<>();
  @TempDir Path folder;

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @EnumSource
  void keepsItsAnswersWhenWarmExportedSerializedAndAlone(Precision precision) throws Exception {
    Model net = residualNet();
    List<Map<String, NDArray>> samples = samples(4, IMAGE);
    if (precision == Precision.BFLOAT16 && !Processor.ofThisMachine().multipliesBfloat16()) {
      assertThat(
              assertThrows(
                  UnsupportedOperationException.class,
                  () -> net.withPrecision(mx, precision, samples)))
          .hasMessageThat()
          .contains("bfloat16: the processor lacks");
      return;
    }
    Map<String, NDArray> request = samples(1, IMAGE).get(0);
    float[] exact = answer(net, request);
    Model small = net.withPrecision(mx, precision, samples);
    assertThat(small.signature().toString()).isEqualTo(net.signature().toString());
    net.close();

    float[] first = answer(small, request);
    assertThat(cosine(exact, first)).isAtLeast(0.99);
    assertThat(small.summary())
        .containsMatch(
            "layers: 4 in (" + precision.name().toLowerCase(Locale.ROOT) + "|float32, for speed)");
    small.export(folder.resolve("small"), 0);
    Model loaded =
        mx.loadModel(folder.resolve("small-symbol.json"), folder.resolve("small-0000.params"));
    try (Model copy = serialized(small)) {
      for (Model model : List.of(small, loaded, copy)) {
        assertThat(model.summary()).isEqualTo(small.summary());
        for (int run = 0; run < 6; run++) {
          assertThat(answer(model, request)).usingTolerance(1e-4).containsExactly(first).inOrder();
        }
        assertThat(model.forward(mx, request).get(0).toFloatArray())
            .usingTolerance(1e-4)
            .containsExactly(first)
            .inOrder();
      }
    }
  }

  @Test
  void notesMakeAGraphComputeInIntegersAtAnySizeButNotForOddValues() throws IOException {
    Symbol graph = new Symbol().variable("data", "__range0__", "-4.0 4.0");
    convolution(graph, "a", "data", 64, "__precision__", "int8", "__range0__", "-8.0 8.0");
    graph.op("relu", "r", "a", "__range0__", "0.0 8.0");
    convolution(graph, "b", "r", 64, "__precision__", "int8", "__range0__", "-8.0 8.0");
    convolution(graph, "c", "r", 64, "__precision__", "int8", "__range0__", "-8.0 8.0");
    graph.op("_npi_add", "sum", "b c", "__range0__", "-9.0 9.0");
    graph.op("relu", "y", "sum", "__range0__", "0.0 9.0");
    Model small = load(graph.json("y"));
    Model net = load(graph.json("y").replace("int8", "unknown"));

    for (int side = 3; side < 24; side++) {
      Map<String, NDArray> request = samples(1, Shape.of(1 + side % 2, 64, side, 5)).get(0);
      assertWithMessage("side %s", side)
          .that(cosine(answer(net, request), answer(small, request)))
          .isIn(Range.open(0.995, 0.999999));
    }
    for (float odd : new float[] {Float.NaN, Float.NEGATIVE_INFINITY, 50}) {
      float[] values = values(IMAGE, 1);
      values[100] = odd;
      Map<String, NDArray> request = Map.of("data", mx.array(values, IMAGE));
      float[] exact = answer(net, request);
      float[] found = answer(small, request);
      for (int i = 0; i < exact.length; i++) {
        assertThat(Float.compare(exact[i], found[i]) == 0 || Math.abs(exact[i] - found[i]) < 1e-3)
            .isTrue();
      }
    }
  }

  @Test
  void integersAreRightForClippedSumsGroupsAndFaintRequests() throws IOException {
    String[] notes = {"__precision__", "int8", "__range0__", "-6.0 6.0"};
    Symbol graph = new Symbol().variable("data", "__range0__", "-4.5 4.5");
    convolution(graph, "a", "data", 64, notes);
    graph.op("elemwise_add", "sum", "a data", "__range0__", "-7.0 7.0");
    graph.op("clip", "r", "sum", "a_min", "0", "a_max", "2", "__range0__", "0.0 2.0");
    convolution(
        graph,
        "y",
        "r",
        64,
        Stream.concat(Stream.of(notes), Stream.of("num_group", "4")).toArray(String[]::new));
    Shape grouped = Shape.of(64, 16, 3, 3);
    NDArray scales = mx.array(values(Shape.of(64), 1), Shape.of(64, 1, 1, 1));
    weights.put("y_w", mx.np().multiply(mx.array(values(grouped, 0.05), grouped), scales));
    Model small = load(graph.json("y"));
    Model net = load(graph.json("y").replace("int8", "unknown"));

    for (double scale : new double[] {1, 1, 0.01, 1}) {
      Map<String, NDArray> request = Map.of("data", mx.array(values(IMAGE, scale), IMAGE));
      double cosine = cosine(answer(net, request), answer(small, request));
      assertThat(cosine).isIn(scale == 1 ? Range.open(0.998, 0.999999) : Range.atLeast(0.999999));
    }
  }

  @Test
  void aSizeAtWhichIntegersAreFarOffIsAnsweredInFloat32() throws IOException {
    // A result is cut off at its noted range, which only that of a single pixel keeps to.
    Model small = windowSums("0.0 10.0");

    for (int run = 0; run < 5; run++) {
      float[] wide = answer(small, Map.of("data", mx.np().ones(Shape.of(1, 8, 3, 3))));
      NDArray one = mx.np().ones(Shape.of(1, 8, 1, 1));
      float[] pixel = answer(small, Map.of("data", mx.np().multiply(one, 0.7)));
      assertThat(wide[4]).isEqualTo(72);
      assertThat(pixel[0]).isWithin(0.1f).of(5.6f);
      assertThat(pixel[0]).isNotWithin(0.01f).of(5.6f);
    }
  }

  @Test
  void oddRequestsDoNotKeepTheirSizeInFloat32() throws IOException {
    Model small = windowSums("0.0 20.0");
    NDArray ones = mx.np().ones(Shape.of(1, 8, 3, 3));
    Map<String, NDArray> usual = Map.of("data", mx.np().multiply(ones, 0.25));

    for (int run = 0; run < 5; run++) {
      assertThat(answer(small, Map.of("data", ones))[4]).isEqualTo(72);
    }
    float last = 0;
    for (int run = 0; run < 5; run++) {
      last = answer(small, usual)[4];
    }

    assertThat(last).isWithin(0.5f).of(18);
    assertThat(last).isNotEqualTo(18f);
  }

  @Test
  void layersAfterAnEmbeddingComputeInBfloat16() throws IOException {
    assumeTrue(Processor.ofThisMachine().multipliesBfloat16());
    Shape square = Shape.of(64, 64);
    weights.put("table", mx.array(values(square, 1), square));
    weights.put("w", mx.array(values(square, 0.1), square, DType.BFLOAT16));
    String[] dense = {
      "num_hidden", "64", "no_bias", "True", "flatten", "False", "__precision__", "bfloat16"
    };
    Symbol graph =
        new Symbol()
            .op("Embedding", "rows", "data table", "input_dim", "64", "output_dim", "64")
            .op("amp_cast", "wide", "w", "dtype", "float32")
            .op("FullyConnected", "y", "rows wide", dense);
    Model small = load(graph.json("y"));
    Model net = load(graph.json("y").replace("bfloat16", "unknown"));
    Map<String, NDArray> request = Map.of("data", mx.array(new float[] {3, 9, 60}, Shape.of(1, 3)));

    for (int run = 0; run < 4; run++) {
      assertThat(cosine(answer(net, request), answer(small, request)))
          .isIn(Range.open(0.9999, 1 - 1e-8));
    }
  }

  @Test
  void aConvolutionOverFewChannelsStaysInFloat32() throws IOException {
    Symbol graph = new Symbol();
    convolution(graph, "first", "data", 64);
    convolution(graph, "y", "first", 64);
    Shape colors = Shape.of(64, 3, 3, 3);
    weights.put("first_w", mx.array(values(colors, 0.2), colors));

    Model small =
        load(graph.json("y")).withPrecision(mx, Precision.INT8, samples(2, Shape.of(1, 3, 28, 28)));

    assertThat(small.summary()).containsMatch("first +Convolution \\(float32, for");
  }

  @Test
  void keepsInFloat32TheLayerThatCostsAccuracy() throws IOException {
    Symbol graph = new Symbol();
    dense(graph, "fragile", "data", 512, 512);
    dense(graph, "sturdy", "fragile", 512, 512);
    dense(graph, "last", "sturdy", 512, 512);
    // One huge feature, which the layer ignores, leaves no steps for the others.
    mx.set(weights.get("fragile_w"), 0.0, Index.all(), Index.at(0));
    Model net = load(graph.json("last"));
    List<Map<String, NDArray>> samples = samples(3, Shape.of(128, 512));
    samples.forEach(sample -> mx.set(sample.get("data"), 1000.0, Index.at(0), Index.at(0)));

    Model small = net.withPrecision(mx, Precision.INT8, samples);

    assertThat(small.summary()).containsMatch("fragile +FullyConnected \\(float32, for");
    assertThat(small.summary())
        .containsMatch("layers: (1 in float32, for accuracy; 2 in int8|3 in float32, for speed)");
    for (Map<String, NDArray> sample : samples) {
      assertThat(cosine(answer(net, sample), answer(small, sample))).isAtLeast(0.99);
    }
  }

  @Test
  void refusesWhatItCannotMeasureAndLeavesNothingOpen() throws IOException {
    Model net = residualNet();
    Model plain = load(new Symbol().op("relu", "y", "data").json("y"));
    List<Map<String, NDArray>> good = samples(1, IMAGE);
    List<Map<String, NDArray>> wrong =
        List.of(good.get(0), samples(1, Shape.of(1, 8, 8, 3)).get(0));
    long handles = MX.liveHandles();

    assertThat(refusal(net, List.of())).contains("needs samples");
    assertThat(refusal(net, wrong))
        .startsWith("Sample 1 is refused: data must be float32[batch, 64, ?, ?]");
    assertThat(refusal(net, List.of(Map.of()))).contains("was not given");
    assertThat(refusal(plain, good)).contains("No layer of this model can compute in int8");
    net.withPrecision(mx, Precision.INT8, good).close();
    assertThat(MX.liveHandles()).isEqualTo(handles);
  }

  private String refusal(Model net, List<Map<String, NDArray>> samples) {
    return assertThrows(
            IllegalArgumentException.class, () -> net.withPrecision(mx, Precision.INT8, samples))
        .getMessage();
  }

  /** Adds 8 channels over 3 x 3 pixels, in integers that end at a range. */
  private Model windowSums(String range) throws IOException {
    Symbol graph = new Symbol().variable("data", "__range0__", "0.0 1.0");
    convolution(graph, "y", "data", 8, "__precision__", "int8", "__range0__", range);
    weights.put("y_w", mx.np().ones(Shape.of(8, 8, 3, 3)));
    return load(graph.json("y"));
  }

  private Model residualNet() throws IOException {
    Symbol graph = new Symbol();
    convolution(graph, "a", "data", 64);
    for (String name : List.of("gamma", "beta", "mean", "var")) {
      weights.put(name, mx.np().full(Shape.of(64), name.length() % 2 == 1 ? 0.9 : 0.1));
      weights.put(name, mx.np().cast(weights.get(name), DType.FLOAT32));
    }
    graph.op("BatchNorm", "norm", "a gamma beta mean var", "fix_gamma", "False");
    graph.op("Activation", "r", "norm", "act_type", "relu");
    convolution(graph, "b", "r", 64);
    graph.op("elemwise_add", "sum", "b r").op("Activation", "s", "sum", "act_type", "relu");
    convolution(graph, "c", "s", 64);
    graph.op("Pooling", "pool", "c", "global_pool", "True", "pool_type", "avg", "kernel", "(1,1)");
    dense(graph, "scores", "pool", 64, 10);
    return load(graph.json("scores"));
  }

  private void convolution(Symbol graph, String name, String input, int width, String... notes) {
    Shape shape = Shape.of(width, width, 3, 3);
    weights.put(name + "_w", mx.array(values(shape, 1 / Math.sqrt(9 * width)), shape));
    Stream<String> parameters =
        Stream.of("kernel", "(3,3)", "pad", "(1,1)", "num_filter", "" + width, "no_bias", "True");
    String[] all = Stream.concat(parameters, Stream.of(notes)).toArray(String[]::new);
    graph.op("Convolution", name, input + " " + name + "_w", all);
  }

  private void dense(Symbol graph, String name, String input, int inputs, int units) {
    Shape shape = Shape.of(units, inputs);
    weights.put(name + "_w", mx.array(values(shape, 1 / Math.sqrt(inputs)), shape));
    weights.put(name + "_b", mx.array(values(Shape.of(units), 0.1)));
    graph.op(
        "FullyConnected",
        name,
        "%s %s_w %s_b".formatted(input, name, name),
        "num_hidden",
        "" + units);
  }

  private Model load(String json) throws IOException {
    mx.save(folder.resolve("net.params"), weights);
    return mx.loadModel(
        Files.writeString(folder.resolve("net.json"), json), folder.resolve("net.params"));
  }

  private List<Map<String, NDArray>> samples(int count, Shape shape) {
    return Stream.generate(() -> Map.of("data", mx.array(values(shape, 1), shape)))
        .limit(count)
        .toList();
  }

  private float[] values(Shape shape, double scale) {
    float[] values = new float[(int) shape.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (random.nextGaussian() * scale);
    }
    return values;
  }

  private float[] answer(Model model, Map<String, NDArray> request) {
    return model.predict(mx, request).get(0).toFloatArray();
  }

  private static double cosine(float[] a, float[] b) {
    double product = 0;
    double first = 0;
    double second = 0;
    for (int i = 0; i < a.length; i++) {
      product += (double) a[i] * b[i];
      first += (double) a[i] * a[i];
      second += (double) b[i] * b[i];
    }
    assertThat(Math.sqrt(first / second)).isWithin(0.05).of(1);
    return product / Math.sqrt(first * second);
  }

  private static Model serialized(Model model) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(model);
    }
    return (Model)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
