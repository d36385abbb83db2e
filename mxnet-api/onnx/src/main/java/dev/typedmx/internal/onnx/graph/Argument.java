package dev.typedmx.internal.onnx.graph;

import java.util.Arrays;
import java.util.List;

/** An input or an attribute of an ONNX operator. */
public sealed interface Argument permits Tensor, Argument.Attribute, Argument.Vector {
  /** An optional input that is left out. */
  Argument ABSENT = new Attribute("", "");

  /** Its value is a Long, a Float, a String, a list of one of those, or a {@link Body}. */
  record Attribute(String name, Object value) implements Argument {}

  /** An int64 input of one axis. */
  record Vector(List<Size> sizes) implements Argument {}

  static Argument attribute(String name, long value) {
    return new Attribute(name, value);
  }

  static Argument attribute(String name, boolean value) {
    return attribute(name, value ? 1 : 0);
  }

  static Argument attribute(String name, double value) {
    return new Attribute(name, (float) value);
  }

  static Argument attribute(String name, String value) {
    return new Attribute(name, value);
  }

  static Argument attribute(String name, List<?> values) {
    return new Attribute(
        name,
        values.stream().map(v -> v instanceof Integer n ? (Object) n.longValue() : v).toList());
  }

  static Argument vector(long... numbers) {
    return new Vector(Arrays.stream(numbers).mapToObj(Size::of).toList());
  }

  static Argument vector(Size... sizes) {
    return new Vector(List.of(sizes));
  }

  static Argument vector(List<? extends Number> numbers) {
    return vector(numbers.stream().mapToLong(Number::longValue).toArray());
  }
}
