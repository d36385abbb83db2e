package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.symbol.ModelClass.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Graphs that other people exported, which the repository does not hold. */
final class RealGraphsTest {
  // Tests run in the module's folder, one below the checkout.
  private static final Path FILES =
      Path.of(System.getProperty("typedmx.shared", "../../shared"), "cases", "files");

  @Test
  void inputsAndOutputsAreThoseThatPythonUses() throws IOException {
    assumeTrue(Files.isDirectory(FILES), "No files in " + FILES + "; set -Dtypedmx.shared");
    JsonElement expected = JsonParser.parseString(Files.readString(FILES.resolve("expected.json")));
    List<JsonObject> graphs =
        expected.getAsJsonObject().getAsJsonArray("files").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(entry -> Set.of("graph", "model").contains(entry.get("kind").getAsString()))
            .toList();

    assertThat(graphs).isNotEmpty();
    for (JsonObject entry : graphs) {
      check(FILES.resolve(entry.get("file").getAsString()), entry.getAsJsonObject("expect"));
    }
  }

  private static void check(Path file, JsonObject expect) {
    assertWithMessage("%s", file)
        .that(Export.inputsOf(file))
        .containsExactlyElementsIn(expect.getAsJsonObject("inputs").keySet())
        .inOrder();
    List<Output> outputs = Export.readFile(file, new Report()).orElseThrow().outputs();
    List<JsonElement> named = expect.getAsJsonArray("outputs").asList();
    assertWithMessage("%s", file).that(outputs).hasSize(named.size());
    for (int i = 0; i < named.size(); i++) {
      assertWithMessage("%s", file)
          .that(named.get(i).getAsJsonObject().get("name").getAsString())
          .matches(Pattern.quote(outputs.get(i).node().name()) + outputs.get(i).suffix());
    }
  }
}
