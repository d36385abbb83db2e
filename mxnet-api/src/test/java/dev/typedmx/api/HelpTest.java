package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest {
  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no npx().boxNms")
  void givesTheMethodItsSummaryAndItsOtherNames() {
    assertThat(MX.help("mx.npx.box_nms"))
        .isEqualTo(
            "mx.npx().boxNms(data): Apply non-maximum suppression to input."
                + " Native: _contrib_box_nms, _npx_box_nms. Python: mx.npx.box_nms.");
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
    assertThat(MX.help(name)).contains("mx.npx().batchDot(lhs, rhs)");
  }

  @Test
  void listsEachNamespaceThatHasTheName() {
    assertThat(MX.help("sum")).containsMatch("mx\\.nd\\(\\)\\.sum\\(.*mx\\.np\\(\\)\\.sum\\(");
  }

  @Test
  void knowsCompositesAndBuilders() {
    assertThat(MX.help("multivariate_normal"))
        .matches(
            "mx\\.np\\(\\)\\.random\\(\\)\\.multivariateNormal\\(mean, .*\\): Returns [^{}]+\\. Python: mx.np.random.multivariate_normal.");
    assertThat(MX.help("CSVIter")).startsWith("mx.iterators().csv(");
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no datasets()")
  void knowsDatasets() {
    assertThat(MX.help("ImageRecordFileDataset")).startsWith("mx.datasets().imageRecordFile(");
  }

  @Test
  void saysWhatIsDeprecated() {
    assertThat(MX.help("nd.sliceChannel")).contains(": Deprecated. Splits");
    assertThat(MX.help("nd.concat")).doesNotContain("Deprecated");
  }

  @ParameterizedTest
  @CsvSource({
    "box_nsm, box_nms",
    "convolutoin, Convolution",
    "mx.np.einsun, mx.np.einsum",
    "nms, box_nms"
  })
  void suggestsWhatANearMissMeant(String miss, String meant) {
    assertThat(MX.help(miss))
        .startsWith("No operator is named '" + miss + "'. Did you mean " + meant);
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
  void jshellShowsEveryAnswerWholeAndWithoutEscapes() {
    ApiModel.operatorMethods().stream()
        .map(method -> method.name())
        .distinct()
        .forEach(
            name -> assertWithMessage(name).that(MX.help(name)).matches("mx\\.[^\"\\n]{1,990}"));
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
