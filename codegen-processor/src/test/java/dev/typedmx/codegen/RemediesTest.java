package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemediesTest {
  @TempDir Path folder;

  private Generation kitchenWith(String lists) {
    return Generation.kitchen(folder).overrides("{\"format\": 1, " + lists + "}");
  }

  @Test
  void remediesAreTriedByKindAndTraitsAddUp() throws IOException {
    Compilation compilation =
        kitchenWith(
                """
                "gradients": [
                  {"operators": ["Blend"], "why": "x", "when": ["ice.recorded"]},
                  {"operators": ["Blend"], "why": "x", "by": "Use.stir"}],
                "substitutes": [
                  {"operators": ["Blend"], "why": "x", "let": {"sweet": "sugar > 1"},
                   "when": ["sweet", "fruit.ndim == 2"], "by": "Use.stir"}],
                "kernels": [
                  {"operators": ["Blend"], "why": "x", "traits": ["takesBlocked"]},
                  {"operators": ["Blend"], "why": "x", "traits": ["blocksResult"]},
                  {"operators": ["Blend"], "why": "x",
                   "packed": {"function": "k.blend", "inputs": 1, "arguments": ["sugar:count=1", "null"]}}]
                """)
            .compile(
                "} static java.util.List<NDArray> stir(dev.typedmx.spi.Request r) { return r.inputs();");

    assertThat(compilation).succeeded();
    String table = Generation.generated(compilation).get("KitchenOperators.java");
    assertThat(table).contains(".having(Trait.BLOCKS_RESULT, Trait.TAKES_BLOCKED)");
    assertThat(table).contains(".packed(\"k.blend\", 1, \"sugar:count=1\", \"null\")");
    assertThat(table).containsMatch("(?s)Kind.RESULT, 0.*Kind.GRADIENT, 1.*Kind.NO_GRADIENT, 2");
    // Only the condition on an array is taken on trust for a node of a graph.
    assertThat(table)
        .containsMatch(
            "(?s)applies0\\(Call call\\) \\{\\s+return \\(\\(given\\(call, \"sugar\".*&& \\(!runs\\(call\\) \\|\\|");
  }

  @Test
  void aPackedRouteNamesOnlyKnownKindsAndParameters() {
    String route =
        """
      "kernels": [{"operators": ["Blend"], "why": "x", "packed": {"function": "k.blend", "inputs": 1, "arguments": ["%s"]}}]
      """;
    assertThat(kitchenWith(route.formatted("sugar:spoon")).errors().toString())
        .contains("with its kind");
    assertThat(kitchenWith(route.formatted("suger:count")).errors().toString())
        .contains("packs suger");
  }

  @Test
  void everyMistakeIsReportedWithItsFix() {
    List<String> errors =
        kitchenWith(
                """
                "substitutes": [
                  {"operators": ["Blend"], "why": "x"},
                  {"operators": ["Blend"], "why": "x", "by": "stir"},
                  {"operators": ["Blend"], "why": "x", "when": ["suger > 0"], "by": "Use.stir"}],
                "gradients": [{"operators": ["Blnd"], "why": "x"}],
                "kernels": [{"operators": ["Blend"], "why": "x", "traits": ["blocks"]}]
                """)
            .errors();

    assertThat(errors).hasSize(5);
    for (String part :
        List.of(
            "has no \"by\"",
            "a class and its static method",
            "Fix: write \"sugar\"",
            "Blnd",
            "one of [blocksResult,")) {
      assertThat(String.join("\n", errors)).contains(part);
    }
  }
}
