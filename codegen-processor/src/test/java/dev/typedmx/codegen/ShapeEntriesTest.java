package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static com.google.testing.compile.Compiler.javac;
import static java.util.Map.entry;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shape rules of a user's own operators. */
class ShapeEntriesTest {
  private static final String RULES =
      """
      {"operators": ["*"], "why": "x", "let": {"rows(x)": "x.shape[0]"}},
      {"operators": ["Blend"], "why": "x",
       "needs": [{"rule": "ice.shape == [rows(fruit)]", "says": "{rows(fruit)} cubes of ice"},
                 "fruit.floating"],
       "shape": "[rows(fruit)] + (jug if speed == 'very_fast' else [])",
       "dtype": "dtype if given(dtype) else fruit.dtype"},
      {"operators": ["peel"], "why": "Nobody knows.", "unknown": true}
      """;

  @TempDir Path folder;

  private Generation kitchenWith(String entries) {
    return Generation.kitchen(folder).overrides("{\"format\": 1, \"shapes\": [" + entries + "]}");
  }

  @Test
  void javacAppliesThemInAProjectThatHasOnlyTheClasses(@TempDir Path jar) throws IOException {
    Compilation library =
        kitchenWith(RULES)
            .overrides(
                "{\"format\": 1, \"guards\": [{\"operators\": [\"Blend\"], \"why\": \"x\", \"rules\": [\"jug < 9\"]}]}")
            .compile();
    assertThat(library).succeeded();
    for (JavaFileObject file : library.generatedFiles()) {
      if (file.getKind() == JavaFileObject.Kind.CLASS) {
        try (InputStream in = file.openInputStream()) {
          Files.copy(
              in,
              Files.createDirectories(jar.resolve("cafe"))
                  .resolve(Path.of(file.getName()).getFileName()));
        }
      }
    }
    String source =
        """
        import cafe.*;
        import dev.typedmx.*;
        class User {
          @Shaped("int32[n, 4]") NDArray right(Kitchen k, @Shaped("float32[n, 2]") NDArray a) {
            return k.blend(a, Shape.of(4), o -> o.speed(BlendOptions.Speed.VERY_FAST).dtype(DType.INT32));
          }
          void wrong(Kitchen k, @Shaped("float32[3, 2]") NDArray a, @Shaped("int64[3]") NDArray b) {
            NDArray juice = k.blend(a, Shape.of(4));
            k.blend(juice, Shape.of(4), o -> o.ice(a));
            k.blend(b, Shape.of(4));
            k.blend(a, Shape.of(9));
          }
        }
        """;

    Compilation user =
        javac()
            .withOptions(
                "-classpath", jar + File.pathSeparator + System.getProperty("java.class.path"))
            .compile(JavaFileObjects.forSourceString("User", source));

    List<String> errors =
        user.errors().stream().map(error -> error.getMessage(Locale.ROOT)).toList();
    assertThat(errors).hasSize(3);
    assertThat(errors.get(0))
        .startsWith(
            "[typedmx:shape] blend needs 3 cubes of ice, but fruit is float32[3] (from blend on line 8) and ice is float32[3, 2]");
    assertThat(errors.get(1))
        .startsWith("[typedmx:dtype] blend needs fruit.floating, but fruit is int64[3]");
    assertThat(errors.get(2)).startsWith("[typedmx:shape] blend needs jug < 9, but jug is [9]");
  }

  @Test
  void theJavadocStatesThem() throws IOException {
    String kitchen = Generation.generated(kitchenWith(RULES).compile()).get("Kitchen.java");

    assertThat(kitchen)
        .contains("Needs <code>rows(fruit)</code> cubes of ice; <code>fruit.floating</code>.");
    assertThat(kitchen)
        .contains("Gives the dtype <code>dtype if given(dtype) else fruit.dtype</code>.");
    assertThat(kitchen).contains("Here <code>rows(x) = x.shape[0]</code>.");
  }

  @Test
  void theCoverageReportTellsWhichMethodsHaveOne() throws IOException {
    String report = Generation.generated(kitchenWith(RULES).compile()).get("Kitchen-coverage.tsv");

    assertThat(report).contains("shapeRules\tblend(NDArray, Shape)\tshape dtype\tblend\t\n");
    assertThat(report).contains("shapeRules\tpeel(NDArray)\t\t\tNobody knows.\n");
    assertThat(report).containsMatch("shapeRules\tpile\\(.*\\)\t\t\tNo entry gives it");
  }

  @Test
  void eachBadEntryIsReportedWithItsPlaceAndAFix() {
    List<Map.Entry<String, String>> faults =
        List.of(
            entry(
                "\"shape\": \"frut.shape\"",
                "shape: for Blend, the rule names \"frut\", which it lacks. Fix: write \"fruit\""),
            entry("\"shape\": \"fruit.shap\"", "Fix: write \"shape\""),
            entry("\"shape\": \"[1, 2\"", "lacks a \"]\""),
            entry("\"shape\": \"jug if no_ice\"", "lacks a \"else\""),
            entry("\"shape\": \"brodcast([jug])\"", "Fix: write \"broadcast\""),
            entry("\"shape\": \"spliced(jug)\"", "gives spliced 1 arguments"),
            entry("\"shape\": 3", "shape"),
            entry("\"dtype\": \"'float23'\"", "has 'float23', which is no dtype and no choice"),
            entry(
                "\"needs\": [{\"rule\": \"lid > 0\", \"says\": \"{lod}\"}]", "Fix: write \"lid\""),
            entry("\"let\": {\"a\": \"a + 1\"}, \"shape\": \"[a]\"", "defines \"a\" by itself"),
            entry(
                "\"let\": {\"jug\": \"1\"}, \"shape\": \"[jug]\"",
                "defines \"jug\", which is an argument"),
            entry("\"let\": {\"f(1)\": \"1\"}", "write a name, or a name and parameters"),
            entry("\"let\": {\"unused\": \"1 +\"}", "ends too soon"),
            entry("\"methods\": [\"blnd\"]", "\"blnd\" matches no method. Fix: write \"blend\""),
            entry("\"through\": [\"No.body\"]", "\"No.body\" matches no method's"),
            entry("\"having\": \"nothing\"", "selects nothing"),
            entry("\"inherits\": [\"all\"]", "\"shape\", \"dtype\" or \"guards\""),
            entry("\"shapes\": \"jug\"", "has the unknown field \"shapes\""));

    for (Map.Entry<String, String> fault : faults) {
      List<String> errors =
          kitchenWith("{\"operators\": [\"Blend\"], \"why\": \"x\", " + fault.getKey() + "}")
              .errors();
      assertWithMessage(fault.getKey()).that(errors).hasSize(1);
      assertThat(errors.get(0)).contains("overrides2.json, shapes[0] (Blend)");
      assertThat(errors.get(0)).contains(fault.getValue());
    }
  }
}
