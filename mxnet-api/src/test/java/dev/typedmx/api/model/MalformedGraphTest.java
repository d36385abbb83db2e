package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MalformedGraphTest extends ModelFixture {
  private static final String DENSE =
      new Symbol().op("FullyConnected", "fc", "data w b", "num_hidden", "2").json("fc");

  private Map<String, NDArray> parameters() {
    return Map.of("w", noise(2, 3), "b", noise(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [2,0,0]        | [3,0,0]             | cycle
          [2,0,0]        | [9,0,0]             | only 4 nodes
          [2,0,0]        | [-1,0,0]            | whole number
          [2,0,0]        | [2,1,0]             | output 1 of node "b"
          [2,0,0]        | [2]                 | [node, output] or [node, output, version]
          ,[2,0,0]       | ''                  | has 2 inputs, but needs 3
          [2,0,0]        | [2,0,0],[2,0,0]     | cannot take 4 inputs
          [[3,0,0]]      | [[3,1,0]]           | output 1 of node "fc"
          [[3,0,0]]      | []                  | no outputs
          FullyConnected | Teleport            | no operator named "Teleport"
          FullyConnected | Custom              | Python operator
          FullyConnected | _backward_relu      | cannot be in a model
          FullyConnected | _foreach            | needs 1 subgraphs
          FullyConnected | _sg_mkldnn_conv     | needs one subgraph
          FullyConnected | null                | a variable can have no inputs
          "2"            | "two"               | num_hidden
          "2"            | 2                   | num_hidden: is 2. Fix: write a string
          "2"            | "2","colour":"red"  | colour
          "2"            | "2","num_args":"99" | num_args=99
          "fc"           | "f\\u0000c"         | control characters
          "name":"fc"    | "op":"fc"           | "op" is repeated
          "name":"fc",   | ''                  | nodes[3]: has no "name"
          "heads"        | "layers"            | of an MXNet graph
          10500]}}       | 10500]}}}           | more text follows
          10500]}}       | 10500,]}}           | line 1, column
          """)
  void aFaultIsNamed(String part, String replacement, String message) {
    assertThat(DENSE).contains(part);
    assertFails(
        IOException.class,
        () -> load(DENSE.replace(part, replacement), parameters()),
        "graph.json",
        message);
  }

  @Test
  void aFileCutAnywhereIsRefused() {
    Map<String, NDArray> parameters = parameters();
    for (int length = 0; length < DENSE.length(); length++) {
      String start = DENSE.substring(0, length);
      assertThrows(IOException.class, () -> load(start, parameters));
    }
  }

  @Test
  void otherFilesAreRefused() throws IOException {
    Path arrays = folder.resolve("net.params");
    mx.save(arrays, parameters());

    assertFails(
        IOException.class, () -> mx.loadModel(arrays, arrays), "net.params", "net-symbol.json");
    assertFails(IOException.class, () -> mx.loadModel(folder, arrays), "folder");
    assertFails(IOException.class, () -> mx.loadModel(folder.resolve("absent"), arrays), "absent");
    assertFails(IOException.class, () -> load("{\"a\":" + "[".repeat(100_000), Map.of()), "nests");
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return ' ';
          }

          @Override
          public int read(byte[] bytes, int offset, int length) {
            return length;
          }
        };
    assertFails(IOException.class, () -> mx.loadModel(endless, endless), "64 MiB");
  }

  @Test
  void countsThatWouldExhaustMemoryAreRefused() {
    String split =
        new Symbol().op("SliceChannel", "s", "data", "num_outputs", "2000000000").json("s");
    String join = new Symbol().op("Concat", "c", "data", "num_args", "2000000000").json("c");

    assertFails(IOException.class, () -> load(split, Map.of()), "num_outputs");
    assertFails(IOException.class, () -> load(join, Map.of()), "num_args");
  }

  @Test
  void missingAndMisshapenParametersAreNamed() throws IOException {
    Path symbol = Files.writeString(folder.resolve("dense.json"), DENSE);
    Path arrays = folder.resolve("dense.params");
    mx.save(arrays, Map.of("arg:w", noise(2, 3), "arg:bias", noise(2)));
    long handles = MX.liveHandles();
    assertFails(IOException.class, () -> mx.loadModel(symbol, arrays), "lack \"b\"", "arg:bias");
    assertThat(MX.liveHandles()).isAtMost(handles);

    assertFails(
        IOException.class,
        () -> load(DENSE, Map.of("0.weight", noise(2, 3))),
        "\"w\", \"b\"",
        "export");
    assertFails(
        IOException.class,
        () -> load(DENSE, Map.of("w", noise(3, 2), "b", noise(2))),
        "\"w\"",
        "(3, 2)",
        "(2, any)");
    String declared =
        new Symbol().variable("s", "__shape__", "(0, 4)").op("dot", "d", "data s").json("d");
    assertFails(
        IOException.class, () -> load(declared, Map.of("s", noise(2, 5))), "\"s\"", "(any, 4)");
  }

  @Test
  void aVariableThatMayBeAnInputIsOne() throws IOException {
    String json =
        new Symbol().op("elemwise_mul", "product", "scores sample_weight").json("product");

    assertThat(load(json, Map.of()).inputNames())
        .containsExactly("scores", "sample_weight")
        .inOrder();
  }
}
