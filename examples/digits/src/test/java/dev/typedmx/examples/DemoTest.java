package dev.typedmx.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @TempDir static Path folder;
  private static double right;
  private static long leaked;

  @BeforeAll
  static void train() throws IOException {
    long before = MX.liveHandles();
    try (MX mx = MX.open()) {
      right = Demo.run(mx, folder);
    }
    leaked = MX.liveHandles() - before;
  }

  @Test
  void mostUnseenDigitsAreRightAndNothingLeaks() {
    assertThat(right).isAtLeast(335 / 360.0);
    assertThat(leaked).isEqualTo(0);
  }

  @Test
  @Tag("python")
  void pythonLoadsTheExportAndAgrees() throws Exception {
    String script =
        """
        import mxnet as mx
        mx.npx.set_np()
        net = mx.gluon.SymbolBlock.imports("digits-symbol.json", ["data"], "digits-0000.params")
        import numpy
        numpy.save("scores.npy", net(mx.np.array(numpy.load("images.npy"))).asnumpy())
        """;
    try (MX mx = MX.open()) {
      Dataset<Pair> digits = Digits.load(mx);
      List<NDArray> rows = new ArrayList<>();
      digits
          .range(Demo.TRAINING_ROWS, digits.size())
          .items(mx)
          .forEach(row -> rows.add(row.first()));
      NDArray images = mx.np().stack(rows);
      mx.save(folder.resolve("images.npy"), images);
      Process python =
          new ProcessBuilder(System.getProperty("typedmx.python"), "-c", script)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      String output = new String(python.getInputStream().readAllBytes(), UTF_8);
      assertWithMessage(output).that(python.waitFor()).isEqualTo(0);

      Model net =
          mx.loadModel(folder.resolve("digits-symbol.json"), folder.resolve("digits-0000.params"));
      assertThat(net.predict(mx, Map.of("data", images)).get(0).toFloatArray())
          .usingTolerance(1e-3)
          .containsExactly(mx.load(folder.resolve("scores.npy")).get("arr_0").toFloatArray())
          .inOrder();
    }
  }
}
