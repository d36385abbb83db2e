package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifferencesTest {
  private static final Spec NEWER =
      spec(
          "2.0.0",
          operator("same", "int"),
          operator("added", "int"),
          operator("_npi_moved", "int"),
          operator("changed", "tuple of <long>"),
          operator("_backward_added", "int"));
  private static final Spec OLDER =
      spec(
          "1.9.1",
          operator("same", "int"),
          operator("dropped", "int"),
          operator("_np_moved", "int"),
          operator("changed", "int"));

  @Test
  void eachForwardNameIsListedByHowItDiffers() {
    Differences operators = Differences.between(NEWER, OLDER).get(0);

    assertThat(operators.onlyFirst()).containsExactly("added");
    assertThat(operators.onlySecond()).containsExactly("dropped");
    assertThat(operators.renamed()).containsExactly("_npi_moved", "_np_moved");
    assertThat(operators.changed())
        .containsExactly(
            "changed", List.of(new Differences.Change("axis", "tuple of <long>", "int")));
  }

  @Test
  void thePageNamesBothVersionsAndEscapesTheLibrariesText() {
    String page = DifferencesPage.of(NEWER, OLDER);

    assertThat(page).contains("<h3>Only in 1.9.1 (1)</h3><ul><li>dropped</li></ul>");
    assertThat(page).contains("<td>tuple of &lt;long&gt;</td><td>int</td>");
    assertThat(page).contains("<h2>Datasets</h2><p>They are the same.</p>");
  }

  @Test
  void onlyAWholeSpecIsRead(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("spec.json"), OLDER.toJson());
    assertThat(SpecFile.read(file)).isEqualTo(OLDER);

    for (String text : List.of("", "[]", "{\"format\": 1}", "{\"format\": 1, \"libr")) {
      Files.writeString(file, text);
      assertThat(assertThrows(IOException.class, () -> SpecFile.read(file)))
          .hasMessageThat()
          .contains("is not a spec of format 1");
    }
  }

  private static Spec spec(String version, Spec.Operator... operators) {
    return new Spec(
        Spec.FORMAT,
        new Spec.Library(version, List.of()),
        List.of(operators),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  private static Spec.Operator operator(String name, String axisType) {
    List<Spec.Argument> arguments = List.of(new Spec.Argument("axis", axisType, ""));
    return new Spec.Operator(name, List.of(), "", arguments, null, null, null, null);
  }
}
