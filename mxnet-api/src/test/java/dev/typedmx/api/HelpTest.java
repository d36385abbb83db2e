package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import jdk.jshell.JShell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest {
  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no npx().boxNms")
  void givesTheSignatureSummaryOptionsAndOtherNames() {
    assertThat(MX.help("mx.npx.box_iou"))
        .isEqualTo(
            """
            NDArray mx.npx().boxIou(NDArray lhs, NDArray rhs[, o -> ...])
                Bounding box overlap of two arrays.
                Options: format, out
                Native: _contrib_box_iou, _npx_box_iou
                Python: mx.npx.box_iou""");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_npx_batch_dot",
        "batch_dot",
        "npx.batch_dot",
        "mxnet.npx.batch_dot",
        "batchDot",
        "npx().batchDot",
        "mx.npx().batchDot(lhs, rhs)",
        " BATCH_DOT "
      })
  void takesAnySpelling(String name) {
    assertThat(MX.help(name)).startsWith("NDArray mx.npx().batchDot(NDArray lhs, NDArray rhs[");
  }

  @ParameterizedTest
  @CsvSource({
    "conv, mx.npx().convolution",
    "Convolution, mx.npx().convolution",
    "sum, mx.np().sum",
    "mx.nd.sum, mx.nd().sum",
    "norm, mx.np().linalg().norm",
    "normal, mx.np().random().normal",
    "pool, mx.npx().pooling",
    "_mod, mx.internal().mod",
    "multivariate_normal, mx.np().random().multivariateNormal",
    "CSVIter, mx.iterators().csv",
    "singular value decomposition, mx.np().linalg().svd",
    "loadModel, mx.loadModel",
    "toFloat, array.toFloatArray"
  })
  void putsTheEverydayMethodFirst(String query, String route) {
    assertThat(MX.help(query).lines().findFirst().orElseThrow()).contains(" " + route + "(");
  }

  @Test
  void namesTheOtherNamespacesAndSaysWhichToUse() {
    assertThat(MX.help("sum")).containsMatch("(?s)Also:.*mx\\.nd\\(\\)\\.sum\\b");
    assertThat(MX.help("broadcast_add")).contains("For new code, prefer mx.np().add");
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no datasets()")
  void knowsDatasets() {
    assertThat(MX.help("ImageRecordFileDataset")).contains(" mx.datasets().imageRecordFile(");
  }

  @Test
  void saysWhatIsDeprecated() {
    assertThat(MX.help("nd.sliceChannel")).contains("Deprecated. Splits");
    assertThat(MX.help("nd.concat")).doesNotContain("Deprecated");
  }

  @ParameterizedTest
  @CsvSource({"box_nsm, boxNms", "convolutoin, convolution", "mx.np.einsun, mx.np.einsum"})
  void suggestsWhatANearMissMeant(String miss, String meant) {
    assertThat(MX.help(miss)).startsWith("No method matches '" + miss + "'. Did you mean " + meant);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "qqqqqq", "()"})
  void saysWhatToGiveWhenNothingIsNear(String name) {
    assertThat(MX.help(name)).contains("Give a native, Python or Java name");
  }

  @Test
  void refusesNull() {
    assertThat(assertThrows(NullPointerException.class, () -> MX.help(null)))
        .hasMessageThat()
        .isEqualTo("name");
  }

  @Test
  void jshellPrintsTheListWithNoScopeOpen() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (JShell shell = JShell.builder().out(new PrintStream(printed, true, UTF_8)).build()) {
      shell.addToClasspath(System.getProperty("java.class.path"));

      assertThat(shell.eval("dev.typedmx.api.MX.help(\"conv\")").get(0).value())
          .matches("\"\\d+ matches for .*conv.*\"");
    }
    assertThat(printed.toString(UTF_8).strip()).isEqualTo(MX.help("conv"));
  }

  @Test
  void needsNoNativeLibrary(@TempDir Path folder) throws Exception {
    String output =
        ChildJvm.run(folder, Map.of(), "-Dmxnet.library=absent/libmxnet.so", Ask.class.getName());

    assertThat(output).contains(MX.help("box_nms"));
  }

  static final class Ask {
    public static void main(String[] args) {
      System.out.print(MX.help("box_nms"));
    }
  }
}
