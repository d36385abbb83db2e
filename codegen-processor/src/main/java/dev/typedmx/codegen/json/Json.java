package dev.typedmx.codegen.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.report.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A value in a file. Asking for a form that it does not have reports the fault and gives nothing,
 * so that reading goes on.
 */
public final class Json {
  private static final int QUOTED_LENGTH = 60;

  private final String where;
  private final JsonElement value;
  private final Report report;
  private final Set<String> asked = new LinkedHashSet<>();

  Json(String where, JsonElement value, Report report) {
    this.where = where;
    this.value = value;
    this.report = report;
  }

  /** The file, and the way to this value in it. */
  public String where() {
    return where;
  }

  /** This value, known in messages by a label too. */
  public Json labelled(String label) {
    return new Json(where + " (" + label + ")", value, report);
  }

  /** Reports a problem with this value. */
  public void report(Problem problem, Object... details) {
    report.add(where, problem, details);
  }

  /** Reports that this value is not the {@code expected}. */
  public void expected(String expected) {
    String text = value.toString();
    String quoted = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
    report(Problem.WRONG_FIELD, quoted, expected);
  }

  /** Whether this is an object, as it should be. */
  public boolean isObject() {
    return expect(value.isJsonObject(), "an object");
  }

  /** Whether this is a string, where other forms are legal too. */
  public boolean isString() {
    return value instanceof JsonPrimitive p && p.isString();
  }

  public Optional<Json> optional(String key) {
    asked.add(key);
    return value instanceof JsonObject object && object.has(key)
        ? Optional.of(new Json(where + ", " + key, object.get(key), report))
        : Optional.empty();
  }

  public Optional<Json> required(String key, String form) {
    Optional<Json> field = optional(key);
    if (field.isEmpty() && value.isJsonObject()) {
      report(Problem.MISSING_FIELD, key, form);
    }
    return field;
  }

  /** Reports each field that nobody has asked for. */
  public void refuseOtherFields() {
    if (value instanceof JsonObject object) {
      for (String key : object.keySet()) {
        if (!asked.contains(key)) {
          report(Problem.UNKNOWN_FIELD, key, Spelling.advice(key, asked));
        }
      }
    }
  }

  public Optional<String> string() {
    return expect(isString(), "a string") ? Optional.of(value.getAsString()) : Optional.empty();
  }

  public Optional<String> string(String key) {
    return optional(key).flatMap(Json::string);
  }

  public Optional<String> requiredString(String key) {
    return required(key, "a string").flatMap(Json::string);
  }

  public Optional<Boolean> bool(String key) {
    return optional(key)
        .filter(f -> f.expect(f.value instanceof JsonPrimitive p && p.isBoolean(), "true or false"))
        .map(f -> f.value.getAsBoolean());
  }

  public Optional<Integer> integer() {
    return expect(value.toString().matches("\\d{1,9}"), "a whole number")
        ? Optional.of(value.getAsInt())
        : Optional.empty();
  }

  public List<Json> items() {
    List<Json> items = new ArrayList<>();
    if (expect(value.isJsonArray(), "an array")) {
      for (JsonElement item : value.getAsJsonArray()) {
        items.add(new Json(where + "[" + items.size() + "]", item, report));
      }
    }
    return items;
  }

  /** The objects in an array field, which may be absent. */
  public List<Json> objects(String key) {
    return optional(key).map(Json::items).orElse(List.of()).stream()
        .filter(Json::isObject)
        .toList();
  }

  /** An array of strings; one string counts as an array of one. */
  public List<String> strings() {
    if (isString()) {
      return List.of(value.getAsString());
    }
    return expect(value.isJsonArray(), "a string, or an array of strings")
        ? items().stream().flatMap(item -> item.string().stream()).toList()
        : List.of();
  }

  /** A string, or the string that an array starts with. Other forms are not reported. */
  public Optional<String> firstString() {
    JsonElement first = value instanceof JsonArray array && !array.isEmpty() ? array.get(0) : value;
    return first.isJsonPrimitive() ? Optional.of(first.getAsString()) : Optional.empty();
  }

  public Optional<List<String>> strings(String key) {
    return optional(key).map(Json::strings);
  }

  /** The fields of an object, in the file's order. */
  public Map<String, Json> fields() {
    Map<String, Json> fields = new LinkedHashMap<>();
    if (isObject()) {
      for (String key : value.getAsJsonObject().keySet()) {
        fields.put(key, optional(key).orElseThrow());
      }
    }
    return fields;
  }

  /** An object whose values are all strings, in the file's order. */
  public Map<String, String> stringFields() {
    Map<String, String> strings = new LinkedHashMap<>();
    fields().forEach((key, field) -> field.string().ifPresent(text -> strings.put(key, text)));
    return Collections.unmodifiableMap(strings);
  }

  private boolean expect(boolean holds, String form) {
    if (!holds) {
      expected(form);
    }
    return holds;
  }
}
