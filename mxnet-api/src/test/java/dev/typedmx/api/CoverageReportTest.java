package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.codegen.model.ShapeRules;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoverageReportTest {
  private static final int REGISTRY = 0;
  private static final int NAME = 1;
  private static final int ENTRY = 2;
  private static final int JAVA = 3;
  private static final int REASON = 4;

  private static List<String[]> rows() throws IOException {
    return Files.readAllLines(TestedLine.TARGET.resolve("api-coverage.tsv")).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .filter(row -> !row[REGISTRY].equals(ShapeRules.REGISTRY))
        .toList();
  }

  @Test
  void everyRegistryNameHasAMethodOrAReason() throws IOException {
    List<String> expected =
        ApiModel.SPEC.entries().stream()
            .flatMap(
                entry -> entry.names().stream().map(name -> entry.registry().field() + " " + name))
            .toList();
    List<String> names =
        new ArrayList<>(rows().stream().map(row -> row[REGISTRY] + " " + row[NAME]).toList());
    if (!TestedLine.IS_NEWEST) {
      // A renamed operator is listed under its name in 2.0 too.
      names.removeIf(
          name -> !expected.contains(name) && expected.contains(name.replace(" _npi_", " _np_")));
    }

    assertThat(names).containsExactlyElementsIn(expected);
    for (String[] row : rows()) {
      assertWithMessage("%s", row[NAME])
          .that(row[JAVA].isEmpty())
          .isNotEqualTo(row[REASON].isEmpty());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "operators, 659, 594",
    "datasets, 7, 0",
    "batchifyFunctions, 3, 0",
    "legacyFunctions, 4, 4"
  })
  void allThatIsWorthGeneratingIsGenerated(String registry, int on20, int on19) throws IOException {
    assertThat(
            rows().stream()
                .filter(
                    row ->
                        row[REGISTRY].equals(registry)
                            && row[NAME].equals(row[ENTRY])
                            && !row[JAVA].isEmpty())
                .count())
        .isEqualTo(TestedLine.IS_NEWEST ? on20 : on19);
  }
}
