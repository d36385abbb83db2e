package dev.typedmx.api.typed;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's statements against a class with {@code shapes}, under javac with all its warnings. */
final class ModelShapesTest {
  /** Scores of 224 x 224 images plus a prior, and the feature maps. */
  private static final String GRAPH =
      """
      {"nodes": [
        {"op": "null", "name": "data0", "inputs": []},
        {"op": "null", "name": "conv_weight", "attrs": {"__shape__": "(4, 3, 8, 8)"}, "inputs": []},
        {"op": "Convolution", "name": "maps", "inputs": [[0, 0, 0], [1, 0, 0]],
         "attrs": {"kernel": "(8, 8)", "stride": "(32, 32)", "num_filter": "4", "no_bias": "True"}},
        {"op": "null", "name": "fc_weight", "attrs": {"__shape__": "(10, 196)"}, "inputs": []},
        {"op": "FullyConnected", "name": "fc", "inputs": [[2, 0, 0], [3, 0, 0]],
         "attrs": {"num_hidden": "10", "no_bias": "True"}},
        {"op": "null", "name": "data1", "inputs": []},
        {"op": "broadcast_add", "name": "scores", "inputs": [[4, 0, 0], [5, 0, 0]]}],
       "heads": [[6, 0, 0], [2, 0, 0]], "attrs": {"mxnet_version": ["int", 10500]}}
      """;

  private static final String SHAPES =
      "\"image = float32[batch, 3, 224, 224]\", \"data1 = float32[batch, 10]\"";

  private static final String USER =
      """
      import dev.typedmx.*;
      import dev.typedmx.api.*;
      import java.nio.file.*;
      import java.util.*;

      @GenerateModel(symbol = "net-symbol.json", name = "Net",
          inputs = {"image = data0", "prior = data1"}, shapes = {%s})
      public final class Use {
        private Use() {}

        static NDArray ones(MX mx, long... extents) {
          return mx.np().ones(Shape.of(extents));
        }

        public static Object run(MX mx, Path folder) throws Exception {
          Net net = Net.load(mx, folder.resolve("net-symbol.json"), folder.resolve("net.params"));
          NDArray images = mx.np().ones(Shape.of(2, 3, 224, 224));
          NDArray prior = mx.np().ones(Shape.of(2, 10));
          %s
        }
      }
      """;

  @TempDir Path folder;

  @BeforeEach
  void export() throws IOException {
    Files.writeString(folder.resolve("net-symbol.json"), GRAPH);
    try (MX mx = MX.open()) {
      NDArray conv = mx.np().ones(Shape.of(4, 3, 8, 8));
      NDArray dense = mx.np().ones(Shape.of(10, 196));
      mx.save(folder.resolve("net.params"), Map.of("conv_weight", conv, "fc_weight", dense));
    }
  }

  @Test
  void outputsHaveTheTypesThatTheClassSays() throws Throwable {
    String use =
        """
        Net.Outputs out = net.predict(mx, images, prior);
        out.scores().expect("float32[2, 10]");
        return out.maps().expect("float32[2, 4, 7, 7]").shape();
        """;
    assertThat(run(SHAPES, use)).isEqualTo(Shape.of(2, 4, 7, 7));
    assertThat(Files.readString(folder.resolve("Net.java")).replaceAll("\\s+", " "))
        .contains(
            "@Shaped({ \"float32[batch, 10]\", \"float32[batch, 4, 7, 7]\" }) public Outputs predict");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          predict(mx, ones(mx, 2, 3, 230, 230), prior) | image must be float32[batch, 3, 224, 224], but is float32[2, 3, 230, 230]
          forward(mx, images, ones(mx, 1, 10))         | prior must be float32[batch, 10] with batch = 2, but is float32[1, 10]
          """)
  void inputsThatTheCompilerCannotFollowAreCheckedAtRunTime(String call, String message) {
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> run(SHAPES, "return net." + call + ";")))
        .hasMessageThat()
        .isEqualTo(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          net.predict(mx, prior, images)                                   | image
          net.forward(mx, images, mx.np().ones(Shape.of(3, 10)))           | prior
          net.predict(mx, images, prior).scores().item()                   | float32[2, 10]
          mx.np().add(prior, net.predict(mx, images, prior).maps())        | float32[2, 4, 7, 7]
          ((java.util.function.Function<Net.Outputs, Object>) o -> o.maps().expect("[n, 5, 7, 7]")) | float32[?, 4, 7, 7]
          """)
  void misuseDoesNotCompile(String expression, String words) throws IOException {
    String messages = compile(SHAPES, "return " + expression + ";");
    assertThat(messages).contains("error: [typedmx:shape]");
    assertThat(messages.lines().findFirst().orElseThrow()).contains(words);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no datasets or batchify functions")
  void loaderOfOtherImagesDoesNotCompile() throws Throwable {
    String use =
        """
        Dataset<NDArray> photos =
            mx.datasets().ndArray(mx.array(new int[96], Shape.of(2, 4, 4, 3), DType.UINT8)).build()
                .map((m, x) -> m.npx().image().toTensor(m.npx().image().resize(x, o -> o.size(#, #))));
        try (DataLoader<NDArray> loader = mx.loader(photos, mx.batchify().stack().build()).batchSize(2).build()) {
          for (NDArray batch : loader) {
            return net.predict(mx, batch, prior).scores().shape();
          }
        }
        return null;
        """;
    assertThat(compile(SHAPES, use.replace("#", "256")))
        .containsMatch("\\[typedmx:shape].*224, 224].*3, 256, 256]");
    assertThat(run(SHAPES, use.replace("#", "224"))).isEqualTo(Shape.of(2, 10));
  }

  @Test
  void formulaIsCheckedOnceALaterInputSettlesIt() {
    String shapes = "\"image = [?, 3, a * a, ?]\", \"prior = [a, 10]\"";
    String use = "return net.predict(mx, ones(mx, 2, 3, 224, 224), ones(mx, 2, 10));";
    assertThat(assertThrows(IllegalArgumentException.class, () -> run(shapes, use)))
        .hasMessageThat()
        .startsWith("image must be [?, 3, a * a, ?] with a = 2,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "image = float32[batch, 3, 256, 256]"  | node "fc" (FullyConnected)
          "image = float32[batch, 224, 224, 3]"  | node "maps" (Convolution)
          "image = float32[3, 224, 224]"         | node "maps" (Convolution)
          "image = [n, 3, 224, 224]", "prior = [n, 9]" | node "scores" (broadcast_add)
          """)
  void inputThatTheGraphRefusesIsOneError(String shapes, String node) throws IOException {
    String messages = compile(shapes, "return null;");
    assertThat(messages).contains("[typedmx:refused-input] @GenerateModel, shapes: ");
    assertThat(messages).contains(node);
    assertThat(messages.split("\\[typedmx:", -1)).hasLength(2);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
  void classCanBeTracedWithABatchThatStaysFree() throws Throwable {
    String use =
        """
        Model outer = mx.trace(Map.of("x", images, "p", prior), Map.of(),
            (m, in) -> List.of(net.forward(m, in.get("x"), in.get("p")).scores()));
        return outer.predict(mx, Map.of("x", ones(mx, 3, 3, 224, 224), "p", ones(mx, 3, 10)))
            .get(0).shape();
        """;
    assertThat(run(SHAPES, use)).isEqualTo(Shape.of(3, 10));
  }

  /** All that javac prints. It finds the processors and the checker as it does for a user. */
  private String compile(String shapes, String statements) throws IOException {
    Path source = Files.writeString(folder.resolve("Use.java"), USER.formatted(shapes, statements));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String path = System.getProperty("java.class.path");
    ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            messages,
            messages,
            "-Xlint:all,-path",
            "-Atypedmx.dir=" + folder,
            "-cp",
            path,
            "-processorpath",
            path,
            "-d",
            folder.toString(),
            source.toString());
    return messages.toString(UTF_8);
  }

  private Object run(String shapes, String statements) throws Throwable {
    assertThat(compile(shapes, statements)).isEmpty();
    URL[] path = {folder.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader());
        MX mx = MX.open()) {
      return loader
          .loadClass("Use")
          .getMethod("run", MX.class, Path.class)
          .invoke(null, mx, folder);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
