package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The entries of {@code shapes}. The operators' rules come with the API, and are tested there. */
final class InputTypesTest {
  @TempDir Path folder;

  @Test
  void entryNamesAnInputAsJavaOrTheGraphDoes() throws IOException {
    Export net = new Export(folder).sumOf("im_info", "a=b", "box_ids", "mask");
    ModelClass.Types types =
        net.shapes("imInfo=[n,3]", " a=b = int64 ", "box_ids = [2 * n]")
            .read()
            .types()
            .orElseThrow();
    assertThat(types.inputs().toString()).isEqualTo("[[n, 3], int64, [2 * n], [...]]");
    assertThat(types.outputs()).containsExactly(ModelClass.Types.ANY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float32[n]                   | [typedmx:wrong-field]    | as in "data = float32[batch, 64]"
          date = [n]                   | [typedmx:no-match]       | "data"
          fc_weight = [n]              | [typedmx:no-match]       | matches no input of the model
          data = float32[n             | [typedmx:bad-array-type] | the type of data is malformed
          data = float[n]              | [typedmx:bad-array-type] | float32
          data = (1, 3)                | [typedmx:bad-array-type] | the type of data is malformed
          data =                       | [typedmx:bad-array-type] | the type of data is malformed
          data = [n]; data = [n]       | [typedmx:repeated]       | the input "data" appears twice
          """)
  void badEntryIsOneError(String entries, String tag, String words) throws IOException {
    List<String> errors =
        new Export(folder).sumOf("data", "fc_weight").shapes(entries.split(";", -1)).errors();
    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).startsWith(tag + " @GenerateModel, shapes: ");
    assertThat(errors.get(0)).contains(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | float64[n, 5]  | true
          false | [n]            | false
          false | [..., 1, 2, 3] | false
          true  | float32[n, 4]  | true
          true  | [..., 4]       | true
          true  | [7, ?]         | true
          true  | float64[n, 4]  | false
          true  | [n, 5]         | false
          true  | [n, d]         | false
          true  | [..., 5]       | false
          """)
  void typeMustAgreeWithWhatTheFileEnforces(boolean traced, String type, boolean agrees)
      throws IOException {
    Export net = new Export(folder);
    Map<String, String> notes =
        Map.of("__shape__", "(-1, 4)", "__dtype__", "0", traced ? "__traced__" : "__other__", "1");
    net.head(net.variable("data", notes), 0).shapes("data = " + type);
    if (agrees) {
      assertThat(net.read().types().orElseThrow().outputs().toString()).isEqualTo("[" + type + "]");
    } else {
      assertThat(net.errors().toString()).contains("its file says that this input is");
    }
  }
}
