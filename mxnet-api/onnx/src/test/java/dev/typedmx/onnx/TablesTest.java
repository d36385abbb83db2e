package dev.typedmx.onnx;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.internal.onnx.call.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A misspelled name in a table would otherwise show only as a refusal. */
final class TablesTest {
  @ParameterizedTest
  @ValueSource(strings = {"arithmetic", "arrays", "layers"})
  void eachEntryNamesOperatorsOfSomeLineAndATranslator(String table) throws Exception {
    Set<String> known = new HashSet<>();
    for (String line : List.of("2.0", "1.9")) {
      read("line-" + line + "/target/spec.json")
          .getAsJsonObject()
          .getAsJsonArray("operators")
          .forEach(operator -> known.add(operator.getAsJsonObject().get("name").getAsString()));
    }
    Set<String> unknown = new HashSet<>();
    for (JsonElement element :
        read("onnx/src/main/resources/dev/typedmx/internal/onnx/export/" + table + ".json")
            .getAsJsonArray()) {
      JsonObject entry = element.getAsJsonObject();
      for (String key : List.of("operators", "scalarFirst", "scalarSecond")) {
        if (entry.has(key)) {
          entry.getAsJsonArray(key).forEach(name -> unknown.add(name.getAsString()));
        }
      }
      if (entry.has("by")) {
        String[] parts = entry.get("by").getAsString().split("\\.", 2);
        assertThat(
                Class.forName("dev.typedmx.internal.onnx.operators." + parts[0])
                    .getMethod(parts[1], Call.class))
            .isNotNull();
      }
    }
    unknown.removeAll(known);

    assertThat(unknown).isEmpty();
  }

  private static JsonElement read(String file) throws IOException {
    return JsonParser.parseString(Files.readString(Path.of(file)));
  }
}
