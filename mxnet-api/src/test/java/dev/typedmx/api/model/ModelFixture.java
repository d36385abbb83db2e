package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a scope and a folder, and checks that no handle is left behind. */
abstract class ModelFixture {
  /** Enough predictions for a layout to get its own plan, and for that to be tried and used. */
  static final int WARM = 7;

  private final long handles = MX.liveHandles();
  private final Random random = new Random(7);
  final MX mx = MX.open();
  @TempDir Path folder;

  @AfterEach
  void leavesNoHandle() {
    mx.close();
    // The collector may meanwhile free what other tests have left to it.
    assertThat(MX.liveHandles()).isAtMost(handles);
  }

  Model load(String json, Map<String, NDArray> parameters) throws IOException {
    return mx.loadModel(Files.writeString(folder.resolve("graph.json"), json), parameters);
  }

  NDArray row(float... values) {
    return mx.array(values, Shape.of(1, values.length));
  }

  NDArray vector(float... values) {
    return mx.array(values, Shape.of(values.length));
  }

  /** Values from -0.5 to 0.5. */
  NDArray noise(long... extents) {
    float[] values = new float[(int) Shape.of(extents).size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat() - 0.5f;
    }
    return mx.array(values, Shape.of(extents));
  }

  float[] predict(Model model, NDArray data) {
    return model.predict(mx, Map.of("data", data)).get(0).toFloatArray();
  }

  /** Two blocks of convolution, normalization and ReLU, a shortcut, and a dense layer of 3. */
  Model convnet() throws IOException {
    Symbol net = new Symbol().variable("data");
    Map<String, NDArray> parameters = new LinkedHashMap<>();
    for (String n : List.of("1", "2")) {
      String input = n.equals("1") ? "data" : "relu1";
      String[] window = {"kernel", "(3,3)", "pad", "(1,1)", "num_filter", "16", "no_bias", "True"};
      net.op("Convolution", "conv" + n, input + " w" + n, window);
      String inputs = "conv# gamma# beta# mean# var#".replace("#", n);
      net.op("BatchNorm", "bn" + n, inputs, "fix_gamma", n.equals("1") ? "True" : "False");
      net.op("_npi_add", "sum" + n, "bn" + n + " " + input);
      net.op("Activation", "relu" + n, n.equals("1") ? "bn1" : "sum2", "act_type", "relu");
      parameters.put("arg:w" + n, noise(16, n.equals("1") ? 2 : 16, 3, 3));
      parameters.put("arg:gamma" + n, noise(16));
      parameters.put("arg:beta" + n, noise(16));
      parameters.put("aux:mean" + n, noise(16));
      parameters.put("aux:var" + n, mx.np().add(noise(16), 1));
    }
    net.op("_contrib_AdaptiveAvgPooling2D", "pool", "relu2", "output_size", "1");
    net.op("Dropout", "drop", "pool", "p", "0.5");
    net.op("FullyConnected", "fc", "drop w3 b3", "num_hidden", "3");
    parameters.put("arg:w3", noise(3, 16));
    parameters.put("arg:b3", noise(3));
    return load(net.json("fc"), parameters);
  }

  static void assertNear(float[] actual, float... expected) {
    assertThat(actual).hasLength(expected.length);
    for (int i = 0; i < actual.length; i++) {
      assertWithMessage("element %s", i).that(actual[i]).isWithin(1e-5f).of(expected[i]);
    }
  }

  static void assertFails(Class<? extends Throwable> type, Executable call, String... parts) {
    String message = assertThrows(type, call).getMessage();
    for (String part : parts) {
      assertThat(message).contains(part);
    }
  }

  /** Checks that Gluon gets the same from the export, with each kind of array. */
  void assertGluonImports(Model model, String... modes) throws IOException, InterruptedException {
    NDArray x = noise(2, 2, 6, 6);
    mx.save(folder.resolve("data.npy"), x);
    model.export(folder.resolve("net"), 3);
    python("import_models.py", folder.toString(), String.join(",", modes));
    for (String mode : modes) {
      assertNear(
          mx.load(folder.resolve(mode + ".npy")).get("arr_0").toFloatArray(), predict(model, x));
    }
  }

  /** What a script in src/test/python prints. */
  String python(String script, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("typedmx.python", "python3"));
    command.add("src/test/python/" + script);
    command.addAll(List.of(arguments));
    Path out = folder.resolve("python.out");
    Path errors = folder.resolve("python.err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(errors.toFile());
    int status = builder.start().waitFor();
    assertWithMessage(Files.readString(errors)).that(status).isEqualTo(0);
    return Files.readString(out);
  }
}
