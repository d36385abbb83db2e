package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.codegen.json.JsonFile;
import dev.typedmx.codegen.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class BrokenGraphTest {
  private static final String GRAPH =
      """
      {"nodes": [{"op": "null", "name": "data", "attrs": {"__a__": "1"}, "inputs": []},
                 {"op": "relu", "name": "act", "inputs": [[0, 0, 0]]}],
       "heads": [[1, 0, 0]]}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [[0, 0, 0]]    | [[1, 0, 0]]     | nodes[1] (act), inputs[0][0]: is 1. Fix: write the index of an earlier node, below 1
          [[0, 0, 0]]    | [[-1, 0, 0]]    | inputs[0][0]: is -1. Fix: write a whole number
          [[0, 0, 0]]    | [[0, 1, 0]]     | inputs[0][1]: is 1. Fix: write 0, since a variable has one output
          [[0, 0, 0]]    | [[0]]           | inputs[0]: is [0]. Fix: write [node, output]
          [[1, 0, 0]]    | [[2, 0, 0]]     | heads[0][0]: is 2
          [[1, 0, 0]]    | [[1e99, 0, 0]]  | heads[0][0]: is 1e99
          [[1, 0, 0]]    | []              | heads: is []. Fix: write at least one output
          "heads"        | "tails"         | has no "heads"
          "nodes"        | "layers"        | is no exported graph
          "op": "relu",  | ''              | nodes[1] (act): has no "op"
          "name": "act"  | "name": 7       | nodes[1], name: is 7. Fix: write a string
          "op": "relu"   | "op": "null"    | nodes[1] (act): is a variable that has inputs
          "__a__": "1"   | "__a__": 1      | nodes[0] (data), attrs, __a__: is 1
          "nodes": [     | "nodes": [null, | nodes[0]: is null. Fix: write an object
          [[1, 0, 0]]}   | [[1, 0          | is not valid JSON
          """)
  void faultIsNamed(String right, String wrong, String message) throws IOException {
    assertThat(errors(GRAPH.replace(right, wrong))).contains(message);
  }

  @Test
  void limitsAreStated() throws IOException {
    assertThat(errors("[".repeat(100_000))).contains("more than 32 deep");
    assertThat(errors(" ".repeat(JsonFile.MAX_BYTES + 1))).contains("over 64 MiB");
    assertThat(errors(GRAPH.replace("act", "a".repeat(1001)))).contains("over 1000 characters");
  }

  @Test
  void missingFileNamesTheCommandThatMakesIt() {
    Report report = new Report();

    assertThat(Export.readFile(folder.resolve("absent.json"), report)).isEmpty();
    assertThat(report.messages().toString()).contains("net.export(prefix)");
  }

  @Test
  void byteOrderMarkAndWindowsLineEndsAreRead() throws IOException {
    Path file = folder.resolve(Export.FILE);
    Files.writeString(file, "\ufeff" + GRAPH.replace("\n", "\r\n"));

    assertThat(Export.inputsOf(file)).containsExactly("data");
  }

  @Property(seed = "1", tries = 500)
  void changedByteGivesGraphOrMessage(
      @ForAll @IntRange(max = 164) int at, @ForAll @IntRange(min = 32, max = 126) int value)
      throws IOException {
    byte[] content = GRAPH.getBytes(UTF_8);
    content[at] = (byte) value;
    Report report = new Report();

    Path file = Files.createTempFile("changed", ".json");
    try {
      boolean read = Export.readFile(Files.write(file, content), report).isPresent();
      assertThat(read).isEqualTo(report.isClean());
    } finally {
      Files.delete(file);
    }
  }

  private String errors(String json) throws IOException {
    Report report = new Report();
    Path file = Files.writeString(folder.resolve(Export.FILE), json);
    assertThat(Export.readFile(file, report)).isEmpty();
    return String.join("\n", report.messages());
  }
}
