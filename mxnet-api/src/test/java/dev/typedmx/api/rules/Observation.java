package dev.typedmx.api.rules;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonSerializer;
import dev.typedmx.codegen.rules.Setting;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call, and what came of it.
 *
 * @param subject a method's id, or an operator's name
 * @param texts the parameters of a call by name; null for a method
 * @param results null if it failed, or if they are not to be compared
 * @param failure the exception's message, if it failed
 */
public record Observation(
    String subject,
    List<Value> arguments,
    List<Setting> settings,
    @Nullable Map<String, String> texts,
    @Nullable List<Value> results,
    @Nullable String failure) {
  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeHierarchyAdapter(
              Value.class, (JsonSerializer<Value>) (value, type, context) -> Values.toJson(value))
          .registerTypeHierarchyAdapter(
              Value.class, (JsonDeserializer<Value>) (json, type, context) -> Values.fromJson(json))
          .create();

  public static Observation ofMethod(String id, List<?> arguments, List<Setting> settings) {
    return new Observation(id, values(arguments), settings, null, null, null);
  }

  public static Observation ofOperator(String name, List<?> inputs, Map<String, String> texts) {
    return new Observation(name, values(inputs), List.of(), texts, null, null);
  }

  public Observation giving(List<?> arrays) {
    return new Observation(subject, arguments, settings, texts, values(arrays), null);
  }

  public Observation failing(String message) {
    return new Observation(subject, arguments, settings, texts, null, message);
  }

  /** One line, to pass between JVMs. */
  public static String toText(List<Observation> observations) {
    return GSON.toJson(observations);
  }

  public static List<Observation> parse(String text) {
    return List.of(GSON.fromJson(text, Observation[].class));
  }

  private static List<Value> values(List<?> objects) {
    return objects.stream().map(Values::of).toList();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(subject + " " + arguments);
    settings.forEach(s -> text.append(" ").append(s.setter()).append(s.arguments()));
    return text
        + (texts == null ? "" : " " + texts)
        + " -> "
        + (failure == null ? results : failure);
  }
}
