package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompositeTest {
  // Closes the method that the statements are put in, to declare the bodies beside it.
  private static final String BODIES =
      """
      }
      static Use of(double number) { return new Use(); }
      static Use of(NDArray array) { return new Use(); }
      static NDArray mix(Scope scope, NDArray out, NDArray base, Shape glass, Use ice, MixOptions.Manner manner, Use lemon) { return base; }
      static boolean isReady(Scope scope, long[] tables) { return true; }
      static List<NDArray> strain(Scope scope, NDArray mixed) { return List.of(mixed, mixed);
      """;
  private static final String CALLS =
      """
      NDArray b = k.bar().sour(k.bar().sour(a, 1), a, o -> o.glass(2, 3).ice(a).ice(1).out(a));
      b = k.bar().fizz(b, (MixOptions o) -> o.manner(MixOptions.Manner.SHAKEN));
      b = k.bar().isReady(1, 2) ? k.bar().strain(a).drink() : a;
      """;

  @TempDir Path folder;

  private Generation bar() {
    return new Generation(folder)
        .spec(Generation.specOf(""))
        .overrides(
            """
            {"format": 1, "namespaces": [{"path": "bar", "type": "Bar", "python": "cafe.bar", "why": "x"}]}
            """)
        .overrides(Generation.resource("composites.json"));
  }

  private Generation kitchenWith(String composites) {
    return Generation.kitchen(folder)
        .overrides("{\"format\": 1, \"composites\": [" + composites + "]}");
  }

  @Test
  void methodsAndOptionsCompileAndMatchTheirGoldenFiles() throws IOException {
    Compilation compilation = bar().compile(CALLS, BODIES);

    assertThat(compilation).succeededWithoutWarnings();
    Map<String, String> files = Generation.generated(compilation);
    Generation.assertGolden("Bar.java", files);
    Generation.assertGolden("MixOptions.java", files);
  }

  @Test
  void eclipsesCompilerTakesThemToo(@TempDir Path output) throws IOException {
    assertThat(bar().compileWithEclipse(output, CALLS, BODIES)).isEmpty();
  }

  @Test
  void theCompilerChecksTheBodyAgainstTheDeclaration() {
    Compilation compilation = bar().compile(BODIES.replace("long[] tables", "int[] tables"));

    assertThat(compilation).hadErrorContaining("long[] cannot be converted to int[]");
  }

  @Test
  void aCompositeWithOnlyOutSharesThatClassWithOperators() {
    Generation kitchen =
        kitchenWith(
            """
            {"name": "taste", "through": "Use.taste", "description": "Tastes it.", "why": "x"}
            """);

    assertThat(
            kitchen.compile(
                "java.util.function.Consumer<KitchenOutOptions> into = o -> o.out(a);",
                "k.taste(into); k.pile(List.of(a), into);",
                "} static NDArray taste(Scope scope, NDArray out) { return out;"))
        .succeededWithoutWarnings();
  }

  @Test
  void aScopeIndexesItsCompositesAndDescribesItsPackage() throws IOException {
    Compilation compilation =
        new Generation(folder)
            .spec(Generation.specOf(""))
            .overrides(
                """
                {"format": 1,
                 "scope": {"package": "cafe.menu", "internalPackage": "cafe.inner", "description": "The *menu*.", "why": "x"},
                 "namespaces": [{"path": "bar", "type": "Bar", "python": "cafe.bar", "why": "x"}],
                 "composites": [{"name": "last_call", "namespace": "bar", "through": "Bodies.ring", "returns": "nothing", "why": "x",
                   "description": "Rings the bell. Twice.", "arguments": {"hour": {"type": "int"}}}]}
                """)
            .compileWith(
                "cafe.inner.Bodies",
                "package cafe.inner; public interface Bodies { static void ring(dev.typedmx.Scope s, int hour) {} }");

    Map<String, String> files = Generation.generated(compilation);
    assertThat(files.get("index.tsv"))
        .isEqualTo("bar().lastCall\tcafe.menu.Bar\t\tcafe.bar.last_call\tRings the bell.\t\n");
    assertThat(files.get("package-info.java"))
        .containsMatch("(?s)The <\\w+>menu.*package cafe.menu;");
  }

  @Test
  void aNamespaceCanExtendAHandWrittenClass() {
    Generation kitchen =
        Generation.kitchen(folder)
            .overrides(
                """
                {"format": 1, "namespaces": [{"path": "yard", "type": "Yard", "extends": "Grill", "why": "x"}]}
                """);

    assertThat(
            kitchen.compileWith(
                "cafe.Grill",
                "package cafe; class Grill { Grill(dev.typedmx.Scope scope) {} void light() {} }",
                "k.yard().light();"))
        .succeededWithoutWarnings();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          "arguments": {"x": {}}                                          # missing-field # has no "type"
          "arguments": {"x": {"type": "real"}}                            # bad-type      # "real"
          "arguments": {"x": {"type": "int | int as Use"}}                # bad-type      # int | int
          "arguments": {"x": {"type": "int | long as no way"}}            # bad-type      # no way
          "arguments": {"x": {"type": "int", "default": "1.5"}}           # bad-value     # "1.5"
          "arguments": {"x": {"type": "boolean", "default": "yes"}}       # bad-value     # "yes"
          "arguments": {"x": {"type": "Shape(tuple)", "default": "(1)"}}  # bad-value     # "required": false
          "arguments": {"x": {"choices": {"a": "A."}, "default": "b"}}    # bad-value     # "b"
          "arguments": {"x": {"type": "boolean", "negated": true}}        # unsendable    # leave that to its body
          "arguments": {"x": {"type": "long..."}}                         # unsendable    # "out": false
          "returns": "list", "out": true                                  # unsendable    # one array
          "positional": []                                                # unsendable    # "positional"
          "writes": ["x"]                                                 # no-match      # matches no argument
          "namespace": "baz"                                              # no-match      # write "bar"
          "operators": ["pile"]                                           # unknown-field # "operators"
          "type": "BlendOptions", "arguments": {"x": {"type": "int", "default": "1"}} # clash # BlendOptions
          """)
  void aFaultIsReportedWithItsPlace(String fields, String tag, String words) {
    List<String> errors =
        kitchenWith(
                "{\"name\": \"mix\", \"through\": \"Use.mix\", \"description\": \"Mixes.\", \"why\": \"x\", "
                    + fields
                    + "}")
            .errors();

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0))
        .startsWith("[typedmx:" + tag + "] overrides2.json, composites[0] (mix)");
    assertThat(errors.get(0)).contains(words);
  }

  @Test
  void allThatIsMissingIsReportedAtOnce() {
    String errors = String.join("\n", kitchenWith("{\"arguments\": {\"x\": {}}}").errors());

    for (String field : List.of("why", "name", "through", "description", "type")) {
      assertThat(errors).contains("has no \"" + field + "\"");
    }
  }

  @Test
  void methodsThatShareAClassMustAgreeOnItsDefaults() {
    Generation kitchen =
        kitchenWith(
            """
            {"type": "PourOptions", "through": "Use.pour", "description": "Pours.", "why": "x", "forms": [
              {"name": "pour", "arguments": {"cups": {"type": "int", "default": "1"}}},
              {"name": "pour_more", "arguments": {"cups": {"type": "int", "default": "2"}}}]}
            """);

    assertThat(String.join("\n", kitchen.errors())).contains("PourOptions would stand for both");
  }

  @Test
  void aCompositeCannotTakeAnOperatorsMethod() {
    Generation kitchen =
        kitchenWith(
            """
            {"name": "peel", "through": "Use.peel", "description": "Peels.", "why": "x", "arguments": {"x": {"type": "NDArray"}}}
            """);

    assertThat(String.join("\n", kitchen.errors())).contains("peel(NDArray) would stand for both");
  }

  @Test
  void overloadsAreLimited() {
    String arguments =
        String.join(
            ", ",
            "abcdefg"
                .chars()
                .mapToObj(c -> "\"%c\": {\"type\": \"int | NDArray as Use\"}".formatted(c))
                .toList());
    Generation kitchen =
        kitchenWith(
            "{\"name\": \"mix\", \"through\": \"Use.mix\", \"description\": \"Mixes.\", \"why\": \"x\", \"arguments\": {"
                + arguments
                + "}}");

    assertThat(String.join("\n", kitchen.errors())).contains("more than 64 overloads");
  }

  @Test
  void anOperatorCannotReturnABoolean() {
    Generation kitchen =
        Generation.kitchen(folder)
            .overrides(
                Generation.overridesOf(
                    "{\"names\": [\"pile\"], \"returns\": \"boolean\", \"why\": \"x\"}"));

    assertThat(String.join("\n", kitchen.errors())).contains("declare a composite over it");
  }
}
