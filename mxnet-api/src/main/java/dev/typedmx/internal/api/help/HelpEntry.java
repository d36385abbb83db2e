package dev.typedmx.internal.api.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The public methods of one name in one class.
 *
 * @param route how a program reaches them, such as {@code mx.np().sum}
 * @param preferred the route of what to use in their place, or nothing
 */
record HelpEntry(
    String route,
    String className,
    List<String> nativeNames,
    String python,
    String summary,
    String preferred) {

  /** The generated methods, the everyday ones first. */
  static List<HelpEntry> generated() {
    try (InputStream in =
        HelpEntry.class.getResourceAsStream("/dev/typedmx/internal/api/index.tsv")) {
      byte[] table = requireNonNull(in, "mxnet-api lacks its index.tsv").readAllBytes();
      return new String(table, UTF_8).lines().map(HelpEntry::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static HelpEntry parse(String line) {
    String[] cells = line.split("\t", -1);
    return new HelpEntry(
        "mx." + cells[0],
        cells[1],
        cells[2].isEmpty() ? List.of() : List.of(cells[2].split(" ")),
        cells[3],
        cells[4],
        cells[5].isEmpty() ? "" : "mx." + cells[5]);
  }

  /** The methods of a hand-written class, whose instances go by a name. */
  static Stream<HelpEntry> of(Class<?> type, String receiver) {
    return Stream.of(type.getMethods())
        .filter(method -> method.getDeclaringClass() != Object.class)
        .map(
            method ->
                (Modifier.isStatic(method.getModifiers()) ? type.getSimpleName() : receiver)
                    + "."
                    + method.getName())
        .distinct()
        .sorted()
        .map(route -> new HelpEntry(route, type.getName(), List.of(), "", "", ""));
  }

  String name() {
    return route.substring(route.lastIndexOf('.') + 1);
  }

  /** Each tail of its route, with no parentheses. */
  List<String> javaNames() {
    return tails(route.replace("()", ""));
  }

  /** Its native names, and each tail of Python's. */
  List<String> otherNames() {
    return Stream.concat(nativeNames.stream(), tails(python).stream()).toList();
  }

  private static List<String> tails(String dotted) {
    List<String> parts = dotted.isEmpty() ? List.of() : List.of(dotted.split("\\."));
    return IntStream.range(0, parts.size())
        .mapToObj(i -> String.join(".", parts.subList(i, parts.size())))
        .toList();
  }

  /** Whether few programs should call it. */
  boolean isMinor() {
    return !preferred.isEmpty()
        || summary.startsWith("Deprecated.")
        || route.startsWith("mx.internal()");
  }

  List<Method> overloads() {
    try {
      // A class that is not initialized loads no native code.
      return Stream.of(Class.forName(className, false, getClass().getClassLoader()).getMethods())
          .filter(method -> method.getName().equals(name()))
          .toList();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("mxnet-api lacks a class of its index", e);
    }
  }
}
