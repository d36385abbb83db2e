package dev.typedmx.api.programs.form;

import static java.util.stream.Collectors.joining;

import dev.typedmx.NDArray;
import dev.typedmx.api.Index;
import java.util.Map;
import java.util.function.Function;

/** Reads {@code 2}, {@code 1:5:2}, {@code ::-1}, {@code None}, {@code ...} and arrays' names. */
final class Subscripts {
  private Subscripts() {}

  private record Subscript(Function<Map<Integer, NDArray>, Index> value, String java) {}

  static Index[] value(Argument argument, Map<Integer, NDArray> arrays) {
    return argument.items().stream()
        .map(it -> read(it).value().apply(arrays))
        .toArray(Index[]::new);
  }

  static String java(Argument argument) {
    return argument.items().stream().map(it -> "Index." + read(it).java()).collect(joining(", "));
  }

  private static Subscript read(String item) {
    String[] parts = item.split(":", -1);
    if (item.equals("None")) {
      return new Subscript(arrays -> Index.newAxis(), "newAxis()");
    } else if (item.equals("...")) {
      return new Subscript(arrays -> Index.ellipsis(), "ellipsis()");
    } else if (item.startsWith("v")) {
      return new Subscript(
          arrays -> Index.array(arrays.get(Program.id(item))), "array(" + item + ")");
    } else if (parts.length == 1) {
      return new Subscript(arrays -> Index.at(Long.parseLong(item)), "at(" + item + ")");
    }
    long step = parts.length == 3 ? Long.parseLong(parts[2]) : 1;
    String stepped = step == 1 ? "" : ".step(" + step + ")";
    if (parts[0].isEmpty()) {
      return new Subscript(arrays -> Index.all().step(step), "all()" + stepped);
    }
    long from = Long.parseLong(parts[0]);
    long to = Long.parseLong(parts[1]);
    return new Subscript(
        arrays -> Index.range(from, to, step), "range(" + from + ", " + to + ")" + stepped);
  }
}
