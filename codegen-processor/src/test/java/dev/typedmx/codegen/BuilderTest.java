package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public, as are its factories, because generated code calls them. */
public class BuilderTest {
  private static final String SPEC =
      """
      {"format": 1, "library": {"version": "2.0.0"},
       "operators": [{"name": "whisk", "arguments": [{"name": "bowl", "type": "long, required"}]}],
       "datasets": [
        {"name": "Pantry", "description": "Keeps *dry* goods.", "arguments": [
          {"name": "shelf_list", "type": "string, required", "description": "What is where."},
          {"name": "depth", "type": "float, optional, default=0.5", "description": "In metres."},
          {"name": "light", "type": "{'dim', 'off'},optional, default='off'"},
          {"name": "limit", "type": "int or None, optional, default='None'"}]},
        {"name": "Tray", "arguments": [{"name": "base", "type": "long, required"}]},
        {"name": "Cellar", "arguments": []}],
       "dataIterators": [
        {"name": "Belt", "arguments": [
          {"name": "speed", "type": "int, optional, default='3'"},
          {"name": "plate", "type": "Shape(tuple), optional, default=[1]"},
          {"name": "noisy", "type": "boolean, optional, default=1"}]}]}
      """;
  private static final String OVERRIDES =
      """
      {"format": 1,
       "datasets": [
        {"names": "Pantry", "why": "A test.", "arguments": {"shelf_list": {"type": "path"}},
         "builder": {"factory": "@.pantry", "result": "java.lang.String", "readsFiles": true,
                     "adds": {"seed": "long, optional, default=7"}}},
        {"names": "Tray", "why": "A test.", "arguments": {"base": {"type": "java.util.List<? extends T>"}},
         "builder": {"factory": "@.tray", "result": "java.util.List<T>", "variables": {"T": "dev.typedmx.Item"}}}],
       "dataIterators": [
        {"names": "Belt", "why": "A test.", "arguments": {"noisy": {"value": "false"}},
         "builder": {"factory": "@.belt", "result": "dev.typedmx.Shape", "typed": ["speed"]}}]}
      """
          .replace("@", BuilderTest.class.getName());

  @TempDir Path folder;

  public static String pantry(
      Scope scope, Path list, double depth, Enum<?> light, @Nullable Integer limit, long seed)
      throws IOException {
    return list.toString();
  }

  public static <T> List<T> tray(Scope scope, List<? extends T> base) {
    return List.copyOf(base);
  }

  public static Shape belt(Scope scope, int speed, Map<String, String> text) {
    return Shape.of(speed);
  }

  private Generation project() {
    return new Generation(folder).spec(SPEC).overrides(OVERRIDES);
  }

  @Test
  void buildersAreTypedDocumentedAndReported() throws IOException {
    Compilation compilation =
        project()
            .compile(
                "try { String s = k.pantry(java.nio.file.Path.of(\"a\")).depth(2).seed(1)",
                ".light(PantryBuilder.Light.DIM).build(); } catch (java.io.IOException e) {}",
                "List<NDArray> same = k.tray(List.of(a)).build();",
                "Shape shape = k.belt().plate(2, 3).speed(1).build();");

    assertThat(compilation).succeededWithoutWarnings();
    Map<String, String> files = Generation.generated(compilation);
    for (String text :
        List.of(
            "double depth = 0.5;",
            "Light light = Light.OFF;",
            "@Nullable Integer limit;",
            "long seed = 7L;",
            "depth : double, optional, default=0.5",
            "pantry(scope, shelfList, depth, light, limit, seed)")) {
      assertThat(files.get("PantryBuilder.java")).contains(text);
    }
    assertThat(files.get("BeltBuilder.java")).contains("call.putText(\"noisy\", \"false\")");
    assertThat(files.get("Kitchen.java")).contains("shelfList : Path, required");
    assertThat(files.get("Kitchen-coverage.tsv").lines().toList())
        .containsAtLeast(
            "dataIterators\tBelt\tBelt\tbelt\t",
            "datasets\tCellar\tCellar\t\tNo override gives it a builder.",
            "datasets\tPantry\tPantry\tpantry\t");
  }

  @Test
  void anAddressOrTextForATypedValueDoesNotCompile() {
    Compilation compilation =
        project().compile("k.tray(4096L);", "k.pantry(\"a\");", "k.belt().speed(1.5);");

    assertThat(compilation).hadErrorCount(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          datasets  | "names": "Cellar", "builder": {"result": "a.B"}                                | missing-field | "factory"
          datasets  | "names": "Cellar", "builder": {"factory": "make", "result": "a.B"}             | wrong-field   | static method
          datasets  | "names": "Cellar", "builder": {"factory": "a.B.c", "result": "a.B<"}           | wrong-field   | qualified Java type
          datasets  | "names": "Cellar", "builder": {"factory": "a.B.c", "result": "a.B<U>"}         | no-match      | "U" matches no type variable
          datasets  | "names": "Cellar", "builder": {"factory": "a.B.c", "result": "a.B", "add": {}} | unknown-field | write "adds"
          datasets  | "names": "Pantry", "builder": {"factory": "a.B.c", "result": "a.B", "typed": ["dept"]} | no-match | write "depth"
          datasets  | "names": "Pantry", "arguments": {"depth": {"default": "deep"}}                 | bad-value     | a finite number
          datasets  | "names": "Pantry", "type": "TrayBuilder"                                       | clash         | the builder of Tray
          datasets  | "names": "Pantry", "arguments": {"depth": {"name": "light"}}                   | clash         | depth of Pantry
          dataIterators | "names": "Belt", "arguments": {"plate": {"type": "a.Plate"}}               | not-text      | the option plate
          operators | "names": "whisk", "builder": {"factory": "a.B.c", "result": "a.B"}             | operator-builder | whisk
          operators | "names": "whisk", "arguments": {"bowl": {"type": "a.Bowl"}}                    | unknown-type  | a.Bowl
          """)
  void aFaultNamesItsFileAndItsFix(String registry, String entry, String tag, String detail) {
    List<String> errors =
        project()
            .overrides(
                "{\"format\": 1, \"%s\": [{\"why\": \"A test.\", %s}]}".formatted(registry, entry))
            .errors();

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).startsWith("[typedmx:" + tag + "] overrides");
    assertThat(errors.get(0)).contains(detail);
  }
}
