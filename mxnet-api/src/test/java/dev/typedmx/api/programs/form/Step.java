package dev.typedmx.api.programs.form;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call of a typed method.
 *
 * @param method its path from the scope, as {@code np.linalg.inv}, or {@code mx.get}
 * @param results the arrays that it gives, with {@link #IGNORED} for one that has no set value
 */
public record Step(
    String method, List<Argument> arguments, Map<String, Argument> options, List<Integer> results) {
  public static final int IGNORED = -1;

  /** An option, among the arguments of {@link #of}. Without a value it is left out. */
  public record Option(String name, @Nullable Object value) {}

  public static Option option(String name, @Nullable Object value) {
    return new Option(name, value);
  }

  /** A call with no results yet, of options and of what {@link Argument#of} takes. */
  public static Step of(String method, Object... given) {
    List<Argument> arguments = new ArrayList<>();
    Map<String, Argument> options = new LinkedHashMap<>();
    for (Object each : given) {
      if (!(each instanceof Option option)) {
        arguments.add(Argument.of(each));
      } else if (option.value() != null) {
        options.put(option.name(), Argument.of(option.value()));
      }
    }
    return new Step(method, arguments, options, List.of());
  }

  public Step giving(List<Integer> ids) {
    return new Step(method, arguments, options, ids);
  }

  /** The method's name without its namespace. */
  public String name() {
    return method.substring(method.lastIndexOf('.') + 1);
  }

  /** The arrays that it takes: the arguments', then the options'. */
  public List<Integer> operands() {
    List<Integer> ids = new ArrayList<>();
    arguments.forEach(argument -> ids.addAll(argument.ids()));
    options.values().forEach(argument -> ids.addAll(argument.ids()));
    return ids;
  }

  /** The results that are not ignored. */
  public List<Integer> kept() {
    return results.contains(IGNORED)
        ? results.stream().filter(id -> id != IGNORED).toList()
        : results;
  }

  /** Notes what the call gave, under its results' ids. */
  public <T> void store(List<T> given, Map<Integer, T> values) {
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i) != IGNORED) {
        values.put(results.get(i), given.get(i));
      }
    }
  }

  /** The array that is the argument at a position. */
  public int operand(int position) {
    return Program.id(arguments.get(position).text());
  }

  public String word(String option, String otherwise) {
    return options.containsKey(option) ? options.get(option).text() : otherwise;
  }

  public boolean flag(String option, boolean otherwise) {
    return Boolean.parseBoolean(word(option, "" + otherwise));
  }

  public int whole(String option, int otherwise) {
    return Integer.parseInt(word(option, "" + otherwise));
  }

  public double real(String option, double otherwise) {
    return Double.parseDouble(word(option, "" + otherwise));
  }

  /** An option with a number for each of so many axes. */
  public int[] wholes(String option, int axes, int otherwise) {
    return options.containsKey(option)
        ? options.get(option).wholes()
        : IntStream.range(0, axes).map(axis -> otherwise).toArray();
  }

  public Step map(UnaryOperator<Argument> change) {
    Map<String, Argument> changed = new LinkedHashMap<>();
    options.forEach((name, value) -> changed.put(name, change.apply(value)));
    return new Step(method, arguments.stream().map(change).toList(), changed, results);
  }

  public Step without(String option) {
    Map<String, Argument> fewer = new LinkedHashMap<>(options);
    fewer.remove(option);
    return new Step(method, arguments, fewer, results);
  }

  /** The same call, asking for float64 wherever it asked for float32. */
  public Step widened() {
    return map(argument -> argument.replacing("FLOAT32", "FLOAT64"));
  }

  /** Whether training mode changes its result, and moves its statistics. */
  public boolean usesBatchStatistics() {
    return name().startsWith("batchNorm") && !flag("useGlobalStats", false);
  }
}
