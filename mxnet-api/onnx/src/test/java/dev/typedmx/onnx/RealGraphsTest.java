package dev.typedmx.onnx;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Model;
import dev.typedmx.api.RealFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Other people's graphs, with drawn weights. */
final class RealGraphsTest extends Fixture {
  static List<String> graphs() throws IOException {
    return Files.isDirectory(RealFiles.FILES)
        ? List.copyOf(inputShapes().keySet())
        : List.of("none");
  }

  private static Map<String, JsonObject> inputShapes() throws IOException {
    Map<String, JsonObject> shapes = new TreeMap<>();
    for (JsonElement file :
        JsonParser.parseString(Files.readString(RealFiles.FILES.resolve("expected.json")))
            .getAsJsonObject()
            .getAsJsonArray("files")) {
      String name = file.getAsJsonObject().get("file").getAsString();
      if (name.startsWith("graphs/")) {
        shapes.put(
            name.substring("graphs/".length()),
            file.getAsJsonObject().getAsJsonObject("expect").getAsJsonObject("inputs"));
      }
    }
    return shapes;
  }

  @ParameterizedTest
  @MethodSource("graphs")
  void exportsAndAgrees(String name) throws IOException {
    RealFiles.assumePresent();
    assumeTrue(
        name.matches(System.getProperty("typedmx.graphs", "(mlp|save|squeezenet).*")),
        "The others take minutes; set -Dtypedmx.graphs=.*");
    // This one has a batch of one in its reshapes.
    boolean free = !name.startsWith("mask_rcnn");
    Map<String, String> types = new HashMap<>();
    List<Map<String, NDArray>> examples = List.of(new HashMap<>(), new HashMap<>());
    inputShapes()
        .get(name)
        .asMap()
        .forEach(
            (input, json) -> {
              long[] extents =
                  json.getAsJsonArray().asList().stream()
                      .mapToLong(JsonElement::getAsLong)
                      .toArray();
              for (int rows = 2; rows > 0; rows--) {
                extents[0] = free ? rows : 1;
                examples
                    .get(rows - 1)
                    .put(
                        input,
                        input.equals("data2")
                            ? mx.nd().floor(drawn(50, 300, extents))
                            : drawn(0, name.contains("bert") ? 2 : 1, extents));
              }
              types.put(
                  input,
                  "float32" + Arrays.toString(extents).replaceFirst("1", free ? "batch" : "1"));
            });

    assertExports(
        load(RealFiles.FILES.resolve("graphs/" + name), examples.get(0)),
        types,
        examples.subList(0, free ? 2 : 1));
  }

  /**
   * A detector gives classes, scores, and then more for each box. Boxes whose scores differ only by
   * rounding may change places.
   */
  @Override
  Trial.Referee referee(Model model) {
    return (inputs, output, exported) -> {
      if (output < 2) {
        return false;
      }
      List<NDArray> expected = model.predict(mx, inputs);
      float[] scores = expected.get(1).toFloatArray();
      float[] right = expected.get(output).toFloatArray();
      float[] given = exported.toFloatArray();
      int width = right.length / scores.length;
      BiPredicate<Integer, Integer> same =
          (row, other) ->
              Math.abs(scores[row] - scores[other]) <= 1e-5 * Math.abs(scores[row])
                  && IntStream.range(0, width)
                      .allMatch(i -> isNear(given[row * width + i], right[other * width + i]));
      return exported.shape().equals(expected.get(output).shape())
          && IntStream.range(0, scores.length)
              .allMatch(
                  row ->
                      IntStream.range(0, scores.length).anyMatch(other -> same.test(row, other)));
    };
  }

  private static boolean isNear(float given, float right) {
    return Math.abs(given - right) <= 1e-3 * (1 + Math.abs(right));
  }

  @Override
  NDArray weight(String name, Shape shape) {
    return name.matches(".*(anchor|offset).*")
        ? drawn(10, 400, shape.toArray())
        : super.weight(name, shape);
  }
}
