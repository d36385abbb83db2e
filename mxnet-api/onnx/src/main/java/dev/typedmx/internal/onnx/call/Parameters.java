package dev.typedmx.internal.onnx.call;

import dev.typedmx.internal.onnx.graph.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node's parameters. It notes which were read, since any other might change the result. */
public final class Parameters {
  private final Map<String, String> texts;
  private final Set<String> read = new HashSet<>();

  public Parameters(Map<String, String> texts) {
    this.texts = texts;
  }

  /** Those that are set, and that nobody has read. */
  public List<String> unread() {
    return texts.keySet().stream().filter(key -> !read.contains(key) && !isNone(key)).toList();
  }

  /** Says that parameters have no bearing on the result, or none beyond its inferred type. */
  public void ignore(String... keys) {
    Collections.addAll(read, keys);
  }

  public void ignoreAll() {
    read.addAll(texts.keySet());
  }

  /** Whether it is written as None, which for some operators differs from leaving it out. */
  public boolean isNone(String key) {
    return texts.getOrDefault(key, "").strip().equals("None");
  }

  public boolean has(String key) {
    read.add(key);
    return texts.containsKey(key) && !isNone(key);
  }

  public String text(String key, String fallback) {
    return has(key) ? texts.getOrDefault(key, "").strip() : fallback;
  }

  public boolean flag(String key, boolean fallback) {
    String text = text(key, String.valueOf(fallback));
    if (!text.matches("(?i)true|false|0|1")) {
      throw unsupported(key);
    }
    return text.matches("(?i)true|1");
  }

  public long integer(String key) {
    List<Long> numbers = integers(key);
    if (numbers.size() != 1) {
      throw unsupported(key);
    }
    return numbers.get(0);
  }

  public long integer(String key, long fallback) {
    return has(key) ? integer(key) : fallback;
  }

  /** The numbers of a tuple, also of a nested one. There are none if it is not set. */
  public List<Long> integers(String key) {
    return list(key, Parameters::whole);
  }

  /** The same, or else a count of one number. */
  public List<Long> integers(String key, int count, long fallback) {
    List<Long> given = integers(key);
    if (!given.isEmpty() && given.size() != count) {
      throw unsupported(key);
    }
    return given.isEmpty() ? Collections.nCopies(count, fallback) : given;
  }

  /** The entries of a tuple that may hold None, with nulls up to a count. */
  public List<@Nullable Long> optionalIntegers(String key, int count) {
    List<@Nullable Long> entries = new ArrayList<>();
    for (String part : list(key, text -> text)) {
      entries.add(part.equals("None") ? null : parse(key, part, Parameters::whole));
    }
    while (entries.size() < count) {
      entries.add(null);
    }
    return entries;
  }

  public double real(String key, double fallback) {
    return has(key) ? parse(key, text(key, ""), Parameters::number) : fallback;
  }

  /** A parameter that the library keeps as a float, also for float64 arrays. */
  public double single(String key, double fallback) {
    return (float) real(key, fallback);
  }

  public List<Double> singles(String key, Double... fallback) {
    List<Double> given = has(key) ? list(key, Parameters::number) : List.of(fallback);
    return given.stream().map(value -> (double) value.floatValue()).toList();
  }

  /** The refusal of this parameter's value. */
  public Refusal unsupported(String key) {
    return new Refusal("there is no translation for " + key + "=" + texts.get(key));
  }

  private <T> List<T> list(String key, Function<String, T> parser) {
    return Arrays.stream(text(key, "").split("[\\s,()\\[\\]]+", -1))
        .filter(part -> !part.isEmpty())
        .map(part -> parse(key, part, parser))
        .toList();
  }

  private <T> T parse(String key, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (NumberFormatException e) {
      throw unsupported(key);
    }
  }

  /** Python 2 wrote an L after a long. */
  private static Long whole(String text) {
    return Long.valueOf(text.replaceFirst("L$", ""));
  }

  private static Double number(String text) {
    return Double.valueOf(
        text.replaceFirst("(?i)inf(inity)?$", "Infinity").replaceFirst("(?i)nan$", "NaN"));
  }
}
