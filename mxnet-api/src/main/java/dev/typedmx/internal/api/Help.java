package dev.typedmx.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Answers from the index that the processor writes. An answer is one line with no double quote,
 * since jshell shows a string's line breaks and quotes as escapes.
 */
public final class Help {
  private record Row(
      String route, String parameters, List<String> nativeNames, String python, String summary) {
    static Row parse(String line) {
      String[] cells = line.split("\t", -1);
      List<String> nativeNames = cells[2].isEmpty() ? List.of() : List.of(cells[2].split(" "));
      return new Row(cells[0], cells[1], nativeNames, cells[3], cells[4]);
    }

    /** Its native names, and each tail of its dotted ones. */
    List<String> names() {
      List<String> names = new ArrayList<>(nativeNames);
      for (String dotted : List.of(python, "mx." + route.replace("()", ""))) {
        for (String tail = dotted; !tail.isEmpty(); tail = tail.replaceFirst("[^.]*\\.?", "")) {
          names.add(tail);
        }
      }
      return names;
    }
  }

  private static final List<Row> ROWS = read();

  private Help() {}

  /**
   * {@return what {@code MX.help} says}
   *
   * @param name as the user wrote it
   */
  public static String about(String name) {
    String wanted = name.strip().replaceAll("\\([^()]*\\)", "").replaceFirst("^mxnet\\.", "mx.");
    List<Row> found = named(wanted, Function.identity());
    if (found.isEmpty()) {
      found = named(wanted, NearNames::letters);
    }
    if (found.isEmpty()) {
      return miss(wanted);
    }
    return found.stream()
        .collect(groupingBy(Row::summary, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(Help::describe)
        .collect(joining("  |  "))
        .replace('"', '\'');
  }

  private static List<Row> named(String name, Function<String, String> form) {
    String wanted = form.apply(name);
    return ROWS.stream()
        .filter(row -> row.names().stream().map(form).anyMatch(wanted::equals))
        .toList();
  }

  private static String describe(List<Row> alike) {
    return alike.stream()
            .map(row -> "mx." + row.route() + "(" + row.parameters() + ")")
            .collect(joining(", "))
        + ": "
        + alike.get(0).summary()
        + names(" Native: ", alike.stream().flatMap(row -> row.nativeNames().stream()))
        + names(" Python: ", alike.stream().map(Row::python));
  }

  private static String names(String label, Stream<String> names) {
    String list = names.filter(name -> !name.isEmpty()).distinct().collect(joining(", "));
    return list.isEmpty() ? "" : label + list + ".";
  }

  private static String miss(String name) {
    List<String> near =
        NearNames.of(name, ROWS.stream().flatMap(row -> row.names().stream()).toList());
    return "No operator is named '"
        + name
        + "'. "
        + (near.isEmpty()
            ? "Give a native, Python or Java name, such as Convolution, mx.np.sum or boxNms."
            : "Did you mean " + String.join(", ", near) + "?");
  }

  private static List<Row> read() {
    try (InputStream in = Help.class.getResourceAsStream("index.tsv")) {
      byte[] table = requireNonNull(in, "mxnet-api lacks its index.tsv").readAllBytes();
      return new String(table, UTF_8).lines().map(Row::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
