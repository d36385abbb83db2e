package dev.typedmx.api.programs.form;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** An argument of a call, in a form that suits any Java type that a parameter may give it. */
public record Argument(Kind kind, List<String> items) {
  /** What the items are. Wherever an array is meant, its item is its name. */
  public enum Kind {
    ARRAY,
    ARRAYS,
    WHOLE,
    WHOLES,
    REAL,
    REALS,
    FLAG,
    /** A string, or the name of an enum's constant. */
    WORD,
    /** Subscripts as Python writes them. */
    SUBSCRIPTS
  }

  public static Argument array(int id) {
    return new Argument(Kind.ARRAY, List.of(Program.name(id)));
  }

  /** Converts a number, a flag, a word, an int[], a double[], or a list of arrays' arguments. */
  public static Argument of(Object value) {
    if (value instanceof Argument argument) {
      return argument;
    } else if (value instanceof int[] wholes) {
      return new Argument(Kind.WHOLES, Arrays.stream(wholes).mapToObj(String::valueOf).toList());
    } else if (value instanceof double[] reals) {
      return new Argument(Kind.REALS, Arrays.stream(reals).mapToObj(String::valueOf).toList());
    } else if (value instanceof List<?> arrays) {
      return new Argument(Kind.ARRAYS, arrays.stream().map(array -> of(array).text()).toList());
    } else if (value instanceof Supplier<?> source) {
      return of(source.get());
    } else if (value instanceof Enum<?> constant) {
      return of(constant.name());
    }
    Kind number = value instanceof Double ? Kind.REAL : Kind.WHOLE;
    Kind other = value instanceof Boolean ? Kind.FLAG : Kind.WORD;
    return new Argument(value instanceof Number ? number : other, List.of(value.toString()));
  }

  public String text() {
    return items.get(0);
  }

  public int[] wholes() {
    return items.stream().mapToInt(Integer::parseInt).toArray();
  }

  /** The arrays that it names. */
  public List<Integer> ids() {
    List<Integer> ids = new ArrayList<>();
    for (String item : items) {
      if (kind != Kind.WORD && item.startsWith("v")) {
        ids.add(Program.id(item));
      }
    }
    return ids;
  }

  public Argument replacing(String item, String other) {
    return new Argument(kind, items.stream().map(it -> it.equals(item) ? other : it).toList());
  }

  static String wholeLiteral(String text) {
    return text.length() > 9 ? text + "L" : text;
  }

  static String realLiteral(String text) {
    return text.replace("NaN", "Double.NaN").replace("Infinity", "Double.POSITIVE_INFINITY");
  }
}
