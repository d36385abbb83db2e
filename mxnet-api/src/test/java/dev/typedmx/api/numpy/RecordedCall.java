package dev.typedmx.api.numpy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.DType;
import dev.typedmx.api.TestedLine;
import dev.typedmx.internal.api.ApiLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One line of a record file: a call, and what NumPy made of it. */
record RecordedCall(String place, JsonObject json) {
  enum Outcome {
    CLOSE,
    RELATIVE,
    EXACT,
    MAGNITUDE,
    FAILS,
    REFUSED
  }

  /** Reads every area, or those that {@code -Dtypedmx.areas} matches as a regular expression. */
  static List<RecordedCall> readAll() throws IOException {
    String areas = "(" + System.getProperty("typedmx.areas", ".*") + ")\\.jsonl";
    List<RecordedCall> calls = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/numpy"))) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        List<String> lines = name.matches(areas) ? Files.readAllLines(file) : List.of();
        for (int i = 0; i < lines.size(); i++) {
          JsonObject json = JsonParser.parseString(lines.get(i)).getAsJsonObject();
          RecordedCall call = new RecordedCall(name + ":" + (i + 1), json);
          if (call.suitsTheLine()) {
            calls.add(call);
          }
        }
      }
    }
    return calls;
  }

  /** An older line lacks some methods and dtypes, and its svd takes a NaN. Its own tests say so. */
  private boolean suitsTheLine() {
    return TestedLine.IS_NEWEST
        || (!TypedMethod.fitting(this).isEmpty()
            && !(name().equals("linalg.svd") && json.toString().contains("NaN"))
            && Stream.of(DType.values())
                .filter(dtype -> !ApiLine.LINE.has(dtype))
                .noneMatch(dtype -> json.toString().contains('"' + dtype.numpyName())));
  }

  /** The method's name, after {@code linalg.} if it is there. */
  String name() {
    return json.get("call").getAsString();
  }

  List<JsonElement> arguments() {
    return json.getAsJsonArray("args").asList();
  }

  Map<String, JsonElement> options() {
    return json.has("options") ? json.getAsJsonObject("options").asMap() : Map.of();
  }

  Outcome outcome() {
    return json.has("outcome")
        ? Outcome.valueOf(json.get("outcome").getAsString().toUpperCase(Locale.ROOT))
        : Outcome.CLOSE;
  }

  JsonElement result() {
    return json.get("result");
  }

  @Override
  public String toString() {
    return place + " " + name() + arguments() + (options().isEmpty() ? "" : options());
  }
}
