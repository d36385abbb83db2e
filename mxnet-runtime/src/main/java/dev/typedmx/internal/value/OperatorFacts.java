package dev.typedmx.internal.value;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the runtime knows of single operators with no API around it. That is data, and {@code
 * operators.properties} gives the reason for each entry.
 */
public final class OperatorFacts {
  private static final Properties FACTS = new Properties();

  static {
    try (InputStream in = OperatorFacts.class.getResourceAsStream("operators.properties")) {
      FACTS.load(requireNonNull(in, "operators.properties is missing from mxnet-runtime"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private OperatorFacts() {}

  public static String get(String key) {
    return requireNonNull(FACTS.getProperty(key), key);
  }

  public static List<String> words(String key) {
    return List.of(get(key).split(" +", -1));
  }

  /** The entries of one table, by the rest of their keys, with their values as lists of words. */
  public static SortedMap<String, List<String>> table(String name) {
    SortedMap<String, List<String>> table = new TreeMap<>();
    for (String key : FACTS.stringPropertyNames()) {
      if (key.startsWith(name + ".")) {
        table.put(key.substring(name.length() + 1), words(key));
      }
    }
    return table;
  }
}
