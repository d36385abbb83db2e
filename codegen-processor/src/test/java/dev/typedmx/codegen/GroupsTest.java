package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupsTest {
  @TempDir Path folder;

  private Generation kitchenWith(String lists) {
    return Generation.kitchen(folder).overrides("{\"format\": 1, " + lists + "}");
  }

  @Test
  void entriesAddUpToAGroupThatKnowsAliasesAndDefaults() throws IOException {
    Compilation compilation =
        kitchenWith(
                """
                "groups": [
                  {"group": "veryLoud", "operators": ["peel"], "why": "x"},
                  {"group": "veryLoud", "operators": ["Blend"], "why": "x", "with": {"speed": "default"}},
                  {"group": "veryLoud", "operators": ["Blend"], "why": "x", "with": {"speed": "very_fast"}}],
                "successors": [{"operators": ["Blend"], "why": "x", "replaces": {"Whisk": ["wires"]}}]
                """)
            .compile("boolean loud = KitchenOperators.Group.VERY_LOUD.has(\"peel\");");

    assertThat(compilation).succeeded();
    String table = Generation.generated(compilation).get("KitchenOperators.java");
    assertThat(table).contains("case VERY_LOUD -> List.of(\"peel\", \"Blend\");");
    assertThat(table)
        .contains(
            "case \"Blend\", \"_bar_shake\", \"blend\" ->"
                + " (parameters.getOrDefault(\"speed\", \"default\").equals(\"default\"))"
                + " || (parameters.getOrDefault(\"speed\", \"\").equals(\"very_fast\"));");
    assertThat(table)
        .contains("\"Whisk\", List.of(new Successor(\"Blend\", List.of(\"wires\"), 0, ");
  }

  @Test
  void anOperatorMaySucceedItselfAndAGroupMayHaveNamesThatTheLibraryLacks() throws IOException {
    Compilation compilation =
        kitchenWith(
                """
                "groups": [{"group": "gone", "stored": ["Churn"], "why": "x"}],
                "successors": [{"operators": ["Blend"], "why": "x", "since": 3, "before": 7,
                  "omits": {"pace": ["None"]}, "renames": {"pace": "speed"}, "defaults": {"speed": "slow"}}]
                """)
            .compile("boolean gone = KitchenOperators.Group.GONE.has(\"Churn\");");

    assertThat(compilation).succeeded();
    String table = Generation.generated(compilation).get("KitchenOperators.java");
    assertThat(table).contains("case GONE -> List.of(\"Churn\");");
    assertThat(table)
        .contains(
            "\"Blend\", List.of(new Successor(\"Blend\", List.of(), 3, 7,"
                + " Map.ofEntries(Map.entry(\"pace\", List.of(\"None\"))),"
                + " Map.ofEntries(Map.entry(\"pace\", \"speed\")),"
                + " Map.ofEntries(Map.entry(\"speed\", \"slow\")))");
  }

  @Test
  void aGroupWithNoMemberInAnotherVersionStillExists() throws IOException {
    Compilation compilation =
        kitchenWith(
                "\"groups\": [{\"group\": \"hot\", \"operators\": [\"Toast\"], \"why\": \"x\"}]")
            .overrides("{\"format\": 1, \"adapts\": {\"why\": \"x\"}}")
            .compile("boolean hot = KitchenOperators.Group.HOT.has(\"Toast\");");

    assertThat(compilation).succeeded();
    assertThat(Generation.generated(compilation).get("KitchenOperators.java"))
        .doesNotContain("Toast");
  }

  @Test
  void everyMistakeIsReported() {
    List<String> errors =
        kitchenWith(
                """
                "groups": [
                  {"group": "loud", "operators": ["Blnd"], "why": "x"},
                  {"group": "-", "operators": ["Blend"], "why": "x"},
                  {"group": "loud", "operators": ["Blend"], "why": "x", "with": {"sped": "a", "speed": "warp"}}],
                "successors": [
                  {"operators": ["Blend"], "why": "x"},
                  {"operators": ["Blend", "peel"], "why": "x", "replaces": {"Whisk": []}}]
                """)
            .errors();

    assertThat(errors).hasSize(6);
    for (String part :
        List.of(
            "\"Blnd\" matches no operator",
            "a name with a letter",
            "\"sped\" matches no argument of Blend",
            "\"warp\" matches no choice of speed",
            "has no \"replaces\"",
            "a successor of \"Whisk\" appears twice")) {
      assertThat(String.join("\n", errors)).contains(part);
    }
  }
}
