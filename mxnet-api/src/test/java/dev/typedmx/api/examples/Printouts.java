package dev.typedmx.api.examples;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The override files that record what the examples print. An older line's holds what differs. */
final class Printouts {
  private static final Path SHARED = Path.of("overrides/examples/printed.json");
  static final Path FILE =
      TestedLine.IS_NEWEST ? SHARED : TestedLine.FOLDER.resolve("overrides/printed.json");

  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();
  private static final Pattern REAL = Pattern.compile("-?\\d+\\.\\d*(?:e[-+]\\d+)?");
  private static final Pattern TOKEN = Pattern.compile(REAL + "|\\w+|\\S");
  private static final double TOLERANCE = 1e-4;

  private Printouts() {}

  /** Whether they differ only in reals' last digits, and so in spacing, as between two CPUs. */
  static boolean agree(List<String> one, List<String> other) {
    List<String> left = tokens(one);
    List<String> right = tokens(other);
    for (int i = 0; i < left.size() && left.size() == right.size(); i++) {
      if (!left.get(i).equals(right.get(i)) && !areClose(left.get(i), right.get(i))) {
        return false;
      }
    }
    return left.size() == right.size();
  }

  static Map<String, List<String>> read(Path file) throws IOException {
    Map<String, List<String>> records = new TreeMap<>();
    JsonParser.parseString(Files.readString(file))
        .getAsJsonObject()
        .getAsJsonObject("printed")
        .asMap()
        .forEach((id, texts) -> records.put(id, List.of(GSON.fromJson(texts, String[].class))));
    return records;
  }

  /** Records these outputs and no others. A record that still agrees keeps its digits. */
  static void store(Map<String, List<String>> outputs) throws IOException {
    Map<String, List<String>> inherited = TestedLine.IS_NEWEST ? Map.of() : read(SHARED);
    Map<String, List<String>> old = read(FILE);
    Map<String, List<String>> records = new TreeMap<>();
    outputs.forEach(
        (id, output) -> {
          List<String> before = old.getOrDefault(id, List.of());
          if (!agree(inherited.getOrDefault(id, List.of()), output)) {
            records.put(id, agree(before, output) ? before : output);
          }
        });
    Files.writeString(
        FILE,
        records.entrySet().stream()
            .map(
                entry ->
                    "    " + GSON.toJson(entry.getKey()) + ": " + GSON.toJson(entry.getValue()))
            .collect(joining(",\n", "{\n  \"format\": 1,\n  \"printed\": {\n", "\n  }\n}\n")));
  }

  private static List<String> tokens(List<String> texts) {
    return TOKEN.matcher(String.join(";", texts)).results().map(MatchResult::group).toList();
  }

  private static boolean areClose(String one, String other) {
    if (!REAL.matcher(one).matches() || !REAL.matcher(other).matches()) {
      return false;
    }
    double expected = Double.parseDouble(one);
    return Math.abs(expected - Double.parseDouble(other)) <= TOLERANCE * (1 + Math.abs(expected));
  }
}
