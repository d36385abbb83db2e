package dev.typedmx.api.numpy;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns recorded values into Java arguments. An integer fits no {@code double}, so that each case
 * says which overload it is for.
 */
final class Arguments {
  private Arguments() {}

  /** Makes a value once there is a scope for its arrays. */
  interface Maker<T> extends Function<MX, T> {}

  /** The values as arguments of these types, if they all fit. */
  static Optional<Maker<List<Object>>> fit(List<JsonElement> values, List<Type> types) {
    if (values.size() != types.size()) {
      return Optional.empty();
    }
    List<Maker<?>> makers = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      fit(values.get(i), types.get(i)).ifPresent(makers::add);
    }
    return makers.size() == values.size()
        ? Optional.of(mx -> makers.stream().<Object>map(maker -> maker.apply(mx)).toList())
        : Optional.empty();
  }

  private static Optional<Maker<?>> fit(JsonElement value, Type type) {
    if (value.isJsonArray()) {
      return sequence(value.getAsJsonArray().asList(), type);
    }
    if (!(value instanceof JsonPrimitive primitive)) {
      return Optional.empty();
    }
    if (ArrayText.describesArray(value.getAsString())) {
      return type == NDArray.class
          ? Optional.of(mx -> ArrayText.parse(value.getAsString()).toArray(mx))
          : Optional.empty();
    }
    return constant(primitive, type).map(constant -> (Maker<?>) mx -> constant);
  }

  private static Optional<Maker<?>> sequence(List<JsonElement> items, Type type) {
    if (type == Shape.class) {
      return sequence(items, long[].class)
          .map(extents -> (Maker<?>) mx -> Shape.of((long[]) extents.apply(mx)));
    }
    if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
      return each(items, list.getActualTypeArguments()[0]).map(maker -> maker);
    }
    if (type instanceof Class<?> array && array.isArray()) {
      return each(items, array.componentType())
          .map(maker -> (Maker<?>) mx -> javaArray(array.componentType(), maker.apply(mx)));
    }
    return Optional.empty();
  }

  private static Optional<Maker<List<Object>>> each(List<JsonElement> items, Type type) {
    return fit(items, items.stream().map(item -> type).toList());
  }

  private static Object javaArray(Class<?> component, List<Object> items) {
    Object array = Array.newInstance(component, items.size());
    for (int i = 0; i < items.size(); i++) {
      Array.set(array, i, items.get(i));
    }
    return array;
  }

  private static Optional<?> constant(JsonPrimitive value, Type type) {
    String text = value.getAsString();
    if (value.isBoolean()) {
      return Optional.of(value.getAsBoolean()).filter(unused -> type == boolean.class);
    }
    if (value.isNumber() && text.matches("-?\\d+")) {
      return type == int.class
          ? Optional.of(value.getAsInt()).filter(number -> number == value.getAsLong())
          : Optional.of(Long.valueOf(text)).filter(unused -> type == long.class);
    }
    if (value.isNumber() || text.matches("NaN|-?Infinity")) {
      return Optional.of(Double.valueOf(text)).filter(unused -> type == double.class);
    }
    if (type instanceof Class<?> choices && choices.isEnum()) {
      return Stream.of(choices.getEnumConstants())
          .filter(choice -> ((Enum<?>) choice).name().equalsIgnoreCase(text))
          .findFirst();
    }
    return Optional.of(text).filter(unused -> type == String.class);
  }
}
