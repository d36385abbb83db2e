package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.nn.Samples.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each layer loads what Gluon saved, and then has Gluon's outputs, gradients and statistics. */
@Tag("python")
final class GluonLayersTest extends LayerFixture {
  @TempDir Path folder;

  @Test
  void theNewerGluonAgrees() throws Exception {
    compareWith(System.getProperty("typedmx.python", "python3"));
  }

  @Test
  void theOlderGluonAgrees() throws Exception {
    String python = System.getProperty("typedmx.python19", "");
    assumeTrue(!python.isEmpty(), "It needs -Dtypedmx.python19");
    compareWith(python);
  }

  private void compareWith(String python) throws Exception {
    boolean older = run(python, "write").startsWith("1.");
    List<Sample> samples = Samples.of(nn);
    List<Sample> twins = Samples.of(nn);
    int saved = 0;
    for (int i = 0; i < samples.size(); i++) {
      String name = samples.get(i).name();
      Layer layer = samples.get(i).layer();
      Map<String, NDArray> step = mx.load(folder.resolve(name + ".npz"));
      layer.load(folder.resolve(name + ".params"));
      // The older Gluon has one scale for each group.
      boolean alike = !(older && name.equals("groupNorm"));
      if (alike && older != TestedLine.IS_NEWEST && !layer.parameters().isEmpty()) {
        layer.save(folder.resolve(name + "-ours.params"));
        saved++;
      }
      compareStep(name, layer, step);
      if (alike) {
        Layer after = twins.get(i).layer();
        after.load(folder.resolve(name + "-after.npz"));
        layer
            .parameters()
            .forEach(
                (key, array) ->
                    assertClose(
                        name + " " + key,
                        array.hasGrad() ? array.grad() : array,
                        at(after.parameters(), key)));
      }
    }
    if (saved > 0) {
      assertThat(run(python, "check")).isEqualTo(Integer.toString(saved));
    }
  }

  private void compareStep(String name, Layer layer, Map<String, NDArray> step) {
    NDArray x = at(step, "x");
    assertClose(name, layer.forward(mx, x), at(step, "inferred"));
    if (step.containsKey("slope")) {
      x.attachGrad();
    }
    try (MX tape = mx.recording()) {
      NDArray y = layer.forward(tape, x);
      y.backward(at(step, "head"));
      assertClose(name + " in training", y, at(step, "trained"));
    }
    if (x.hasGrad()) {
      assertClose(name + "'s slope", x.grad(), at(step, "slope"));
    }
  }

  private String run(String python, String action) throws IOException, InterruptedException {
    Path errors = folder.resolve("errors");
    Process process =
        new ProcessBuilder(python, "src/test/python/gluon_layers.py", action, folder.toString())
            .redirectError(errors.toFile())
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.waitFor();
    assertWithMessage(Files.readString(errors)).that(status).isEqualTo(0);
    return output.strip();
  }
}
