package dev.typedmx.api.conformance;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.rules.Observation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** One line of a file of recorded calls. */
public record RecordedCase(
    String where,
    String op,
    Map<String, String> params,
    List<RecordedArray> inputs,
    boolean training,
    List<Integer> out,
    List<RecordedArray> outArrays,
    List<RecordedArray> outputs,
    Map<Integer, RecordedArray> mutated,
    boolean random) {

  /** Those that hold on the line under test. */
  public static List<RecordedCase> readAll(Path folder) throws IOException {
    List<RecordedCase> cases = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".jsonl")).sorted().toList()) {
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
          if (!lines.get(i).isBlank()) {
            JsonObject json = JsonParser.parseString(lines.get(i)).getAsJsonObject();
            if (!json.has("lines")
                || list(json, "lines", JsonElement::getAsString).contains(TestedLine.NAME)) {
              cases.add(of(file.getFileName() + ":" + (i + 1), json));
            }
          }
        }
      }
    }
    return cases;
  }

  /** The results may be missing, as they are for a call that never returned. */
  public static RecordedCase of(String where, JsonObject json) {
    Map<String, String> params = new LinkedHashMap<>();
    fields(json, "params").forEach((key, value) -> params.put(key, value.getAsString()));
    Map<Integer, RecordedArray> mutated = new HashMap<>();
    fields(json, "mutated")
        .forEach((at, array) -> mutated.put(Integer.valueOf(at), RecordedArray.of(array)));
    return new RecordedCase(
        where,
        json.get("op").getAsString(),
        params,
        list(json, "inputs", RecordedArray::of),
        json.has("training") && json.get("training").getAsBoolean(),
        list(json, "out", JsonElement::getAsInt),
        list(json, "out_arrays", RecordedArray::of),
        list(json, "outputs", RecordedArray::of),
        mutated,
        json.has("compare") && json.get("compare").getAsString().equals("shape"));
  }

  private static Map<String, JsonElement> fields(JsonObject json, String key) {
    return json.has(key) ? json.getAsJsonObject(key).asMap() : Map.of();
  }

  private static <T> List<T> list(JsonObject json, String key, Function<JsonElement, T> read) {
    return json.has(key)
        ? json.getAsJsonArray(key).asList().stream().map(read).toList()
        : List.of();
  }

  public boolean isDense() {
    return Stream.concat(inputs.stream(), outputs.stream())
        .allMatch(a -> a.storage().equals("default"));
  }

  public boolean hasDestination() {
    return !out.isEmpty() || !outArrays.isEmpty();
  }

  /** The call by name, as the checker sees a node of a graph. */
  public Observation asked() {
    return Observation.ofOperator(op, inputs.stream().map(RecordedArray::type).toList(), params);
  }

  /** The arrays to pass as outputs. */
  public List<NDArray> destinations(MX mx, List<NDArray> madeInputs) {
    return Stream.concat(out.stream().map(madeInputs::get), outArrays.stream().map(a -> a.make(mx)))
        .toList();
  }

  /** Fails unless the results are right, and each input holds what it should afterwards. */
  public void check(List<NDArray> madeInputs, List<NDArray> results) {
    assertWithMessage("number of outputs").that(results.size()).isEqualTo(outputs.size());
    // NumPy's shape mode makes the determinant of one matrix 0-d.
    boolean mayBeScalar = op.equals("_linalg_det") || op.equals("_linalg_slogdet");
    for (int i = 0; i < results.size(); i++) {
      RecordedArray expected = outputs.get(i);
      if (mayBeScalar
          && expected.shape().equals(Shape.of(1))
          && results.get(i).shape().ndim() == 0) {
        expected =
            new RecordedArray(
                "", expected.dtype(), Shape.of(), expected.storage(), expected.data());
      }
      expected.checkLayout("output " + i, results.get(i));
      if (!random) {
        expected.checkValues("output " + i, results.get(i));
      }
    }
    for (int i = 0; i < inputs.size(); i++) {
      if (!out.contains(i) && !(random && mutated.containsKey(i))) {
        mutated.getOrDefault(i, inputs.get(i)).checkValues("input " + i, madeInputs.get(i));
      }
    }
  }
}
