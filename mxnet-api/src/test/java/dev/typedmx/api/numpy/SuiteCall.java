package dev.typedmx.api.numpy;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.NDArray;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A call from NumPy's own tests, with every way in which each argument could be spelled. */
record SuiteCall(JsonObject json) {
  /** The call as one overload takes it. Its distance counts the closer spellings passed over. */
  record Written(TypedMethod method, RecordedCall call, int distance) {}

  private record Parameter(String name, boolean unset, List<JsonElement> spellings) {
    int firstThat(Predicate<JsonElement> fits) {
      return IntStream.range(0, spellings.size())
          .filter(i -> fits.test(spellings.get(i)))
          .findFirst()
          .orElse(-1);
    }
  }

  static SuiteCall parse(String line) {
    return new SuiteCall(JsonParser.parseString(line).getAsJsonObject());
  }

  String name() {
    return json.get("call").getAsString();
  }

  boolean isElementwise() {
    return json.get("elementwise").getAsBoolean();
  }

  JsonElement result() {
    return json.get("result");
  }

  /** Of the arrays that Java returns, those that NumPy does. */
  List<NDArray> partsOf(List<NDArray> arrays) {
    return json.get("parts") instanceof JsonArray places
        ? places.asList().stream().map(place -> arrays.get(place.getAsInt())).toList()
        : arrays;
  }

  /** The overload that takes the closest spellings, if any takes the call. */
  Optional<Written> written() {
    return TypedMethod.BY_NAME.getOrDefault(name(), List.of()).stream()
        .flatMap(method -> writtenFor(method).stream())
        .min(Comparator.comparingInt(Written::distance).thenComparing(w -> w.method.toString()));
  }

  /** The leading parameters go by position, and those of the rest that are set go by name. */
  private Optional<Written> writtenFor(TypedMethod method) {
    List<Parameter> parameters = parameters();
    List<Type> types = method.required();
    JsonArray arguments = new JsonArray();
    JsonObject options = new JsonObject();
    int distance = 0;
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      List<Type> type = i < types.size() ? List.of(types.get(i)) : List.of();
      if (type.isEmpty() && parameter.unset) {
        continue;
      }
      int chosen =
          parameter.firstThat(
              value ->
                  type.isEmpty()
                      ? method.takes(parameter.name, value)
                      : Arguments.fit(List.of(value), type).isPresent());
      if (chosen < 0) {
        return Optional.empty();
      }
      distance += chosen;
      if (type.isEmpty()) {
        options.add(parameter.name, parameter.spellings.get(chosen));
      } else {
        arguments.add(parameter.spellings.get(chosen));
      }
    }
    JsonObject call = new JsonObject();
    call.addProperty("call", name());
    call.add("args", arguments);
    call.add("options", options);
    return Optional.of(new Written(method, new RecordedCall(test(), call), distance))
        .filter(unused -> arguments.size() == types.size());
  }

  /** The closest spelling of each argument that is set. */
  String values() {
    return parameters().stream()
        .filter(parameter -> !parameter.unset)
        .map(p -> p.name + "=" + (p.spellings.isEmpty() ? "?" : p.spellings.get(0)))
        .map(text -> text.length() > 120 ? text.substring(0, 120) + "..." : text)
        .collect(Collectors.joining(", "));
  }

  String testName() {
    return test().substring(test().lastIndexOf(':') + 1);
  }

  private String test() {
    return json.get("test").getAsString();
  }

  private List<Parameter> parameters() {
    return json.getAsJsonArray("parameters").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(
            p ->
                new Parameter(
                    p.get("name").getAsString(),
                    p.get("unset").getAsBoolean(),
                    p.getAsJsonArray("spellings").asList()))
        .toList();
  }

  @Override
  public String toString() {
    return name() + "(" + values() + ") in " + test();
  }
}
