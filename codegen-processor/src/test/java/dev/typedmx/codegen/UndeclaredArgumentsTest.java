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

/** Generation for what declares little: a user's operators, and legacy and Torch functions. */
class UndeclaredArgumentsTest {
  private static final String SPEC =
      """
      {"format": 1, "library": {"version": "2.0.0"},
       "operators": [
         {"name": "stir", "arguments": [{"name": "data", "type": "NDArray[]"}]},
         {"name": "boil", "arguments": [{"name": "heat", "type": "int, required"}]}],
       "legacyFunctions": [
         {"name": "_pour", "useCount": 0, "scalarCount": 1, "mutateCount": 1, "typeMask": 0,
          "arguments": [{"name": "cups", "type": "real_t"}]},
         {"name": "sift", "useCount": 1, "scalarCount": 0, "mutateCount": 2, "typeMask": 5,
          "arguments": []},
         {"name": "_th_mix", "useCount": 2, "scalarCount": 0, "mutateCount": 1, "typeMask": 4,
          "arguments": []}]}
      """;

  @TempDir Path folder;

  private Generation project(String registry, String entry) {
    return new Generation(folder)
        .spec(SPEC)
        .overrides(
            "{\"format\": 1, \"%s\": [{\"why\": \"A test.\", %s}]}".formatted(registry, entry));
  }

  @Test
  void declaredArgumentsAreTypedAndDocumented() throws IOException {
    Compilation compilation =
        project(
                "operators",
                """
                "operators": "stir", "returns": "array", "declares": {
                  "pot": {"type": "NDArray", "description": "What to stir."},
                  "turns": {"type": "long"},
                  "speed": {"type": "double", "default": "1.5"},
                  "spoon": {"choices": {"wooden": "w", "steel": "s"}, "required": false},
                  "as": {"type": "{'float32', 'float64'}", "default": "float32"}}
                """)
            .compile(
                "NDArray b = k.stir(a, 3L, o -> o.speed(2.5).spoon(StirOptions.Spoon.WOODEN)"
                    + ".as(DType.FLOAT64));");

    assertThat(compilation).succeeded();
    String source = Generation.generated(compilation).get("Kitchen.java");
    assertThat(source).contains("pot : NDArray");
    assertThat(source).contains("What to stir.");
    assertThat(source).contains("speed : double, optional, default=1.5");
    assertThat(source).contains("call.putText(\"speed\", \"1.5\")");
    assertThat(source).doesNotContain("data : NDArray[]");
  }

  @Test
  void functionsNeedNoOverridesAndAreInTheCoverageReport() throws IOException {
    Compilation compilation =
        new Generation(folder)
            .spec(SPEC)
            .compile(
                "NDArray b = k.pour(1.5, a);",
                "b = k.sift(a).res1();",
                "b = k.torch().mix(a, a, o -> o.arg(1).out(a));",
                "java.util.function.Function<Scope, Torch> on = Torch::on;");

    Map<String, String> files = Generation.generated(compilation);
    assertThat(files.get("Kitchen-coverage.tsv").lines().skip(1))
        .containsExactly(
            "legacyFunctions\t_pour\t_pour\tpour\t",
            "legacyFunctions\t_th_mix\t_th_mix\ttorch().mix\t",
            "legacyFunctions\tsift\tsift\tsift\t",
            "operators\tboil\tboil\tboil\t",
            "operators\tstir\tstir\tstir\t");
  }

  @Test
  void aTorchFunctionCanBeGivenTypedValuesAnywhere() {
    String entry =
        """
        "names": "_th_mix", "declares": {"ratio": {"type": "float"}},
        "positional": ["x1", "ratio", "x2"]
        """;

    assertThat(project("legacyFunctions", entry).compile("k.torch().mix(a, 0.5, a);")).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          operators | stir | {"n": {}}                                    | missing-field | a type such as
          operators | stir | {"n": "int"}                                 | wrong-field   | an object
          operators | stir | {"n": {"type": "Integer"}}                   | bad-type      | boolean, int, long
          operators | stir | {"n": {"type": "int", "default": 1}}         | wrong-field   | a string
          operators | stir | {"n": {"type": "int", "default": "1.5"}}     | bad-value     | a whole number
          operators | stir | {"n": {"type": "float", "value": "1,5"}}     | bad-value     | such as "0.5"
          operators | stir | {"n": {"type": "Shape(tuple)", "default": "2"}} | bad-value  | a tuple
          operators | stir | {"n": {"type": "boolean", "default": "yes"}} | bad-value     | [true, false]
          operators | stir | {"n": {"choices": {"a": "1"}, "default": "a"}} | bad-value   | one of [1]
          operators | stir | {"n": {"type": "int", "defualt": "1"}}       | unknown-field | write "default"
          operators | stir | {"n": {"type": "bytes"}}                     | unsendable    | another "type"
          operators | boil | {"heat": {"type": "long"}}                   | declared-twice | "arguments"
          legacyFunctions | _th_mix | {"n": {"type": "path"}}             | unsendable    | another "type"
          legacyFunctions | _th_mix | {"n": {"type": "int", "default": "1"}} | unsendable | by position
          legacyFunctions | _pour | {"x": {"type": "NDArray[]"}}          | unsendable    | another "type"
          """)
  void aMistakeIsOneErrorThatSaysWhatToWrite(
      String registry, String name, String declares, String tag, String fix) {
    List<String> errors =
        project(registry, "\"names\": \"%s\", \"declares\": %s".formatted(name, declares)).errors();

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).startsWith("[typedmx:" + tag + "] overrides1.json");
    assertThat(errors.get(0).substring(errors.get(0).indexOf("Fix:"))).contains(fix);
  }

  @Test
  void anEndlessPatternIsRefusedBeforeItIsExpanded() {
    String pattern = "x".repeat(30_000) + "{" + ",".repeat(30_000) + "}";

    assertThat(project("operators", "\"names\": \"" + pattern + "\"").errors().get(0))
        .contains("at most 4096 characters");
  }
}
