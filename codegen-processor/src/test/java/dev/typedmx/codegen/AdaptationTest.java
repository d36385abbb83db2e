package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdaptationTest {
  private static final String FOR_ANOTHER_VERSION =
      """
      {"format": 1,
       "operators": [
         {"names": ["Toast"], "why": "x", "name": "brown"},
         {"names": ["Blend"], "why": "x", "arguments": {"turbo": {"hidden": true}}}],
       "guards": [{"operators": ["Toast", "Blend"], "why": "x", "rules": ["inputs[0].size > 7"]}]}
      """;

  @TempDir Path folder;

  private Compilation adapted(String fields, String rest, String statements) throws IOException {
    return Generation.kitchen(folder)
        .overrides(FOR_ANOTHER_VERSION)
        .overrides("{\"format\": 1, \"adapts\": {\"why\": \"x\"" + fields + "}" + rest + "}")
        .compile(statements);
  }

  @Test
  void earlierEntriesMayMatchNothingOnlyWhenAdapted() throws IOException {
    assertThat(Generation.kitchen(folder).overrides(FOR_ANOTHER_VERSION).compile(""))
        .hadErrorContaining("\"Toast\" matches no");

    Compilation compilation = adapted("", "", "");

    assertThat(compilation).succeeded();
    assertThat(Generation.generated(compilation).get("Kitchen.java")).contains("size() &gt; 7");
  }

  @Test
  void laterEntriesStayStrict() throws IOException {
    String later = ", \"operators\": [{\"names\": [\"Grill\"], \"why\": \"x\", \"skip\": true}]";

    assertThat(adapted("", later, "")).hadErrorContaining("\"Grill\" matches no");
  }

  @Test
  void aRenamedOperatorIsSelectedByItsNewNameAndKeepsItsOld() throws IOException {
    Compilation compilation = adapted(", \"renames\": {\"peel\": \"Toast\"}", "", "");

    assertThat(compilation).succeeded();
    String kitchen = Generation.generated(compilation).get("Kitchen.java");
    assertThat(kitchen).contains(" brown(");
    assertThat(kitchen).contains(" peel(");
  }

  @Test
  void aForgottenNameOrADroppedRuleIsNotGuarded() throws IOException {
    for (String field :
        new String[] {"\"forgets\": [\"Blend\"]", "\"withoutRules\": [\"inputs[0].size > 7\"]"}) {
      Compilation compilation = adapted(", " + field, "", "");

      assertThat(compilation).succeeded();
      assertThat(Generation.generated(compilation).get("Kitchen.java"))
          .doesNotContain("size &gt; 7");
    }
  }

  @Test
  void whatItNamesMustExist() throws IOException {
    Compilation compilation =
        adapted(
            """
            , "renames": {"Fry": "Toast", "Blend": "_wash_up"}, "forgets": ["Boil"],
            "withoutRules": ["1 > 0"], "withoutNamespaces": ["pantry"]
            """,
            "",
            "");

    assertThat(compilation).hadErrorContaining("\"Fry\" matches no operator");
    assertThat(compilation).hadErrorContaining("\"Boil\" matches no operator");
    assertThat(compilation).hadErrorContaining("the name \"_wash_up\" appears twice");
    assertThat(compilation).hadErrorContaining("a rule of an earlier guard");
    assertThat(compilation).hadErrorContaining("a namespace that an earlier file declares");
  }
}
