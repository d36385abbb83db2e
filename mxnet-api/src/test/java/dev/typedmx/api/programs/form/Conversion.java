package dev.typedmx.api.programs.form;

import static java.util.stream.Collectors.joining;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an argument becomes a value of one Java type, and the source text of that value.
 *
 * @param value also takes the program's arrays
 */
record Conversion(
    BiFunction<Argument, Map<Integer, NDArray>, Object> value, Function<Argument, String> java) {

  /** The conversion, if a parameter of this type takes this kind of argument. */
  static Optional<Conversion> of(Argument.Kind kind, Class<?> type) {
    return Optional.ofNullable(
        switch (kind) {
          case ARRAY ->
              type == NDArray.class
                  ? new Conversion((a, arrays) -> arrays.get(Program.id(a.text())), Argument::text)
                  : null;
          case ARRAYS ->
              type == List.class
                  ? new Conversion(
                      (a, arrays) -> a.ids().stream().map(arrays::get).toList(),
                      listed("List.of(", ")"))
                  : null;
          case WHOLE -> whole(type);
          case WHOLES -> wholes(type);
          case REAL ->
              type == double.class
                  ? plain(a -> Double.valueOf(a.text()), a -> Argument.realLiteral(a.text()))
                  : null;
          case REALS ->
              type == double[].class
                  ? plain(
                      a -> a.items().stream().mapToDouble(Double::parseDouble).toArray(),
                      listed("new double[] {", "}"))
                  : null;
          case FLAG ->
              type == boolean.class ? plain(a -> Boolean.valueOf(a.text()), Argument::text) : null;
          case WORD -> word(type);
          case SUBSCRIPTS ->
              type == Index[].class ? new Conversion(Subscripts::value, Subscripts::java) : null;
        });
  }

  private static @Nullable Conversion whole(Class<?> type) {
    if (type == long.class) {
      return plain(a -> Long.valueOf(a.text()), a -> Argument.wholeLiteral(a.text()));
    }
    return type == int.class ? plain(a -> Integer.valueOf(a.text()), Argument::text) : null;
  }

  private static @Nullable Conversion wholes(Class<?> type) {
    if (type == Shape.class) {
      return plain(a -> Shape.of(longs(a.items())), listed("Shape.of(", ")"));
    } else if (type == long[].class) {
      return plain(a -> longs(a.items()), listed("new long[] {", "}"));
    } else if (type == Long[].class) {
      return plain(
          a -> a.items().stream().map(Long::valueOf).toArray(Long[]::new),
          a -> a.items().stream().map(it -> it + "L").collect(joining(", ", "new Long[] {", "}")));
    } else if (type == long[][].class) {
      return plain(
          a -> pairs(a).map(Conversion::longs).toArray(long[][]::new),
          a ->
              pairs(a)
                  .map(pair -> "{" + String.join(", ", pair) + "}")
                  .collect(joining(", ", "new long[][] {", "}")));
    }
    return null;
  }

  private static @Nullable Conversion word(Class<?> type) {
    if (type.isEnum()) {
      String owner = type.getCanonicalName().substring(type.getPackageName().length() + 1);
      Map<String, Object> constants = new HashMap<>();
      for (Object constant : type.getEnumConstants()) {
        constants.put(((Enum<?>) constant).name(), constant);
      }
      return plain(
          a -> {
            if (!constants.containsKey(a.text())) {
              throw new IllegalArgumentException("This line has no " + owner + "." + a.text());
            }
            return constants.get(a.text());
          },
          a -> owner + "." + a.text());
    }
    return type == String.class ? plain(Argument::text, listed("\"", "\"")) : null;
  }

  private static Conversion plain(
      Function<Argument, Object> value, Function<Argument, String> java) {
    return new Conversion((argument, arrays) -> value.apply(argument), java);
  }

  private static Function<Argument, String> listed(String before, String after) {
    return argument -> before + String.join(", ", argument.items()) + after;
  }

  private static long[] longs(List<String> items) {
    return items.stream().mapToLong(Long::parseLong).toArray();
  }

  private static Stream<List<String>> pairs(Argument argument) {
    return IntStream.range(0, argument.items().size() / 2)
        .mapToObj(i -> argument.items().subList(2 * i, 2 * i + 2));
  }
}
