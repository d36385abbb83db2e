package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardRulesTest {
  @TempDir Path folder;

  private Generation kitchenWith(String entries) {
    return Generation.kitchen(folder).overrides("{\"format\": 1, \"guards\": [" + entries + "]}");
  }

  @Test
  void everyWordCompilesAndIsDocumented() throws IOException {
    Compilation compilation =
        kitchenWith(
                """
                {"operators": ["Blend"], "why": "x", "let": {"room": "product(jug[1:])"}, "rules": [
                  "0 < inputs[0].size <= room // 2 if not no_ice or speed == 'very_fast'",
                  "x.dtype in ('int8', dtype) and x.stype != 'csr' for x in inputs",
                  "0 <= ice.values[:, i] < fruit.shape[i] for i in range(fruit.ndim)",
                  "abs(p) % 2 == 1 or out is ice for p in pulses",
                  "are_axes(pulses, len(outputs)) and out.shape == jug if given(lid)",
                  "min(ice.values) > -max(sugar, 1e-3) if ice.floating and ice.recorded or in_training",
                  {"rule": "check(Use.fits, jug, text(jug), ice.values, True)", "says": "ice & */ jug"}]},
                {"operators": ["_wash_up"], "why": "x", "rules": ["never"]}
                """)
            .compile(
                "} static boolean fits(double[] a, String b, NDArray c, boolean d) { return d;");

    assertThat(compilation).succeeded();
    String kitchen = Generation.generated(compilation).get("Kitchen.java");
    assertThat(kitchen).contains("@throws IllegalArgumentException unless the call has");
    assertThat(kitchen).contains("<code>0 &lt; fruit.shape().size() &lt;= room ");
    assertThat(kitchen).contains("(where room = product((jug from 1 on)))");
    assertThat(kitchen).containsMatch("ice &amp; .* jug \\(not checked in a trusting scope\\)");
    assertThat(Generation.generated(compilation).get("KitchenOperators.java"))
        .contains("Operator.named(\"Blend\").guarded(");
  }

  @Test
  void eachBadRuleIsReportedWithItsPlaceAndAFix() {
    List<Map.Entry<String, String>> faults =
        List.of(
            entry("suger > 0", "names \"suger\", which it lacks. Fix: write \"sugar\""),
            entry("fruit.sise > 0", "Fix: write \"size\""),
            entry("speed == 'very_fats'", "which cannot occur. Fix: write \"very_fast\""),
            entry("fruit.dtype == 'int'", "which cannot occur"),
            entry("fruit > 0", "has an array where a number belongs"),
            entry("jug", "has a list where a condition belongs"),
            entry("len(fruit.values) > 0", "has an array's values where a list belongs"),
            entry("jug != 0", "has != between a list and a number"),
            entry("lenn(jug) > 0", "Fix: write \"len\""),
            entry("abs(1, 2) > 0", "gives abs 2 arguments"),
            entry("(sugar > 0", "lacks a \")\""),
            entry("sugar > 0 if", "ends too soon"),
            entry("sugar > 0 1", "has \"1\" out of place"),
            entry("sugar > 0; exit()", "cannot be read from \"; exit()\" on"),
            entry("loop > 0", "names \"loop\""),
            entry("check(Use.fits, jug)", "give it a \"says\""),
            entry("(".repeat(5000), "has more than 400 words"));
    String rules = faults.stream().map(fault -> '"' + fault.getKey() + '"').collect(joining(","));

    List<String> errors =
        kitchenWith(
                """
                {"operators": ["Blend"], "why": "x", "let": {"loop": "loop + 1"}, "rules": [%s]}
                """
                    .formatted(rules))
            .errors();

    for (int i = 0; i < faults.size(); i++) {
      assertWithMessage(faults.get(i).getKey()).that(errors.get(i)).contains("rules[" + i + "]");
      assertThat(errors.get(i)).contains(faults.get(i).getValue());
    }
  }

  @Test
  void anEntryMustSelectOperatorsByTheirOwnNames() {
    List<String> errors =
        kitchenWith("{\"operators\": [\"_bar_shake\"], \"why\": \"x\", \"rules\": [\"never\"]}")
            .errors();

    assertThat(errors.get(0)).contains("\"_bar_shake\" matches no operator by its own name");
  }
}
