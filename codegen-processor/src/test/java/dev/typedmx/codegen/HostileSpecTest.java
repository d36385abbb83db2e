package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plugin's spec is anybody's text, and must stay text. */
class HostileSpecTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a */ b /* c",
        "@deprecated {@link X} }{",
        "<script>alert(1)</script> & &amp;",
        "x\\u002a\\u002f \\uZZ \\",
        "x\"); System.exit(1); //",
        "x$L $$ $T %s",
        "line\nbreak\r\ttab\0",
        "caf\u00e9 \u4e2d \ud83d\ude00 \u202e",
        "class",
        "9 lives",
        "String",
        "getClass",
        "call",
      })
  void textInAnyPlaceNeitherBreaksTheBuildNorBecomesMarkup(String text, @TempDir Path output)
      throws IOException {
    String member = text.replace("'", "");
    JsonObject operator = new JsonObject();
    operator.addProperty("name", text);
    operator.addProperty("description", text);
    JsonArray arguments = new JsonArray();
    arguments.add(argument("in " + text, "NDArray", text));
    arguments.add(
        argument(text, "{'" + member + "', 'plain'},optional, default='" + member + "'", text));
    arguments.add(argument("text " + text, "string, optional, default='" + text + "'", text));
    arguments.add(argument("needed " + text, "{'" + member + "'}, required", text));
    operator.add("arguments", arguments);
    operator.add(
        "probe",
        JsonParser.parseString(
            "{\"inputs\": [], \"outputs\": [\"plain\", " + new JsonPrimitive(text) + "]}"));
    Generation generation = new Generation(folder).spec(Generation.specOf(operator.toString()));

    Compilation compilation = generation.compile();

    assertThat(compilation).succeededWithoutWarnings();
    assertThat(generation.compileWithEclipse(output)).isEmpty();
    for (JavaFileObject source : compilation.generatedSourceFiles()) {
      String code = source.getCharContent(false).toString();
      assertWithMessage("characters that need an encoding in %s", source.getName())
          .that(code.replaceAll("[\\x20-\\x7e\\n]", ""))
          .isEmpty();
      assertThat(code.lines().filter(line -> line.strip().startsWith("*")).collect(joining()))
          .doesNotContain("<script");
    }
  }

  private static JsonObject argument(String name, String type, String description) {
    JsonObject argument = new JsonObject();
    argument.addProperty("name", name);
    argument.addProperty("type", type);
    argument.addProperty("description", description);
    return argument;
  }
}
