package dev.typedmx.internal.packed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.typedmx.DType;
import dev.typedmx.internal.value.Real;
import dev.typedmx.internal.value.TypeCodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an operator's packed function takes, and how the operator's parameters become that. Only
 * plain values are translated: the library's parser stays the judge of all others.
 *
 * @param inputs how many arrays come first, counting one that may be omitted
 * @param slots the arguments after those
 * @param only the dtype that the first input must have, if any
 */
public record PackedSignature(String function, int inputs, List<Slot> slots, @Nullable DType only) {
  /** A value, and its type among the {@link TypeCodes}. */
  record Value(int type, long bits) {}

  /** The address of the function, and the arguments that follow so many inputs. */
  record Encoded(long function, int inputs, List<Value> values) {}

  /**
   * One argument. Its reader gives null for a value that is not plain. A required one has no absent
   * value. If it omits, the last input is absent when it is true.
   */
  record Slot(
      String key,
      Function<Object, @Nullable Value> reader,
      @Nullable Value absent,
      boolean omits) {}

  // For a parameter that the function does not take, and has its own value for.
  private static final Value IMPLIED = new Value(-1, 0);

  // Passed as null, which the function takes for float32 whatever its input is.
  private static final String DEFAULT_DTYPE = "onlyFloat32";
  private static final Pattern SLOT = Pattern.compile("(?:(\\w+):(\\w+)=?)?(null|\\d+)?");
  private static final Pattern AXIS_TEXT = Pattern.compile("\\(-?\\d\\)");
  private static final Pattern INTEGER_TEXT = Pattern.compile("-?\\d");
  private static final Pattern COUNT_TEXT = Pattern.compile("[1-9]\\d{0,4}");
  private static final Pattern TUPLE_TEXT = Pattern.compile("\\(\\d{1,4}(,\\d{1,4}){0,2}\\)");

  // Tuples are objects of the library. Any thread may be using one, so none is ever freed.
  private static final int MOST_TUPLES = 1024;
  private static final Map<String, Value> TUPLES = new ConcurrentHashMap<>();

  /** Reads the arguments as an override file spells them, as in {@code axis:axis=null}. */
  public static PackedSignature parse(String function, int inputs, List<String> arguments) {
    return new PackedSignature(
        function,
        inputs,
        arguments.stream().map(text -> slot(text.equals(DEFAULT_DTYPE) ? "null" : text)).toList(),
        arguments.contains(DEFAULT_DTYPE) ? DType.FLOAT32 : null);
  }

  private static Slot slot(String argument) {
    Matcher parts = SLOT.matcher(argument);
    if (!parts.matches()) {
      throw new IllegalArgumentException("Not an argument of a packed function: " + argument);
    }
    String kind = requireNonNullElse(parts.group(2), "");
    Function<Object, @Nullable Value> reader =
        switch (kind) {
          case "axis" -> given -> axis(Real.textOf(given));
          case "integer" -> given -> integer(Real.textOf(given));
          case "count" -> given -> count(Real.textOf(given));
          case "flag", "omitsInput" -> given -> flag(Real.textOf(given));
          case "tuple" -> given -> tuple(Real.textOf(given));
          case "real" -> PackedSignature::real;
          case "off" -> given -> given.equals("false") ? IMPLIED : null;
          default -> given -> null;
        };
    String absent = parts.group(3);
    return new Slot(
        requireNonNullElse(parts.group(1), ""),
        reader,
        absent == null
            ? null
            : absent.equals("null")
                ? new Value(TypeCodes.NULL, 0)
                : integer(Long.parseLong(absent)),
        kind.equals("omitsInput"));
  }

  /**
   * Translates keys and values in turn, on a platform thread. Gives null unless all are plain, and
   * the library has the function.
   */
  @Nullable Encoded encode(Object[] parameters) {
    Optional<NativeFunction> found = NativeFunction.find(function);
    if (found.isEmpty()) {
      return null;
    }
    Map<String, Object> left = new HashMap<>();
    for (int i = 0; i < parameters.length; i += 2) {
      left.put(Real.textOf(parameters[i]), parameters[i + 1]);
    }
    int count = inputs;
    List<Value> values = new ArrayList<>();
    for (Slot slot : slots) {
      Object given = left.remove(slot.key);
      Value value = given == null ? slot.absent : slot.reader.apply(given);
      if (value == null) {
        return null;
      } else if (!value.equals(IMPLIED)) {
        values.add(value);
      }
      count -= slot.omits && value.bits != 0 ? 1 : 0;
    }
    return left.isEmpty() ? new Encoded(found.get().address, count, List.copyOf(values)) : null;
  }

  private static Value integer(long number) {
    return new Value(TypeCodes.INT, number);
  }

  private static @Nullable Value integer(String text) {
    return INTEGER_TEXT.matcher(text).matches() ? integer(Long.parseLong(text)) : null;
  }

  private static @Nullable Value real(Object given) {
    return given instanceof Real real
        ? new Value(TypeCodes.FLOAT, Double.doubleToRawLongBits(real.value()))
        : null;
  }

  private static @Nullable Value flag(String text) {
    return text.equals("true") ? integer(1) : text.equals("false") ? integer(0) : null;
  }

  private static @Nullable Value count(String text) {
    return COUNT_TEXT.matcher(text).matches() ? integer(Long.parseLong(text)) : null;
  }

  private static @Nullable Value axis(String text) {
    return AXIS_TEXT.matcher(text).matches() ? integer(Long.parseLong(inside(text))) : null;
  }

  private static @Nullable Value tuple(String text) {
    return TUPLES.size() < MOST_TUPLES && TUPLE_TEXT.matcher(text).matches()
        ? TUPLES.computeIfAbsent(text, PackedSignature::newTuple)
        : TUPLES.get(text);
  }

  private static Value newTuple(String text) {
    List<ObjectHandle> boxes = new ArrayList<>();
    try {
      for (String entry : inside(text).split(",", -1)) {
        boxes.add(build("_Integer", Long.valueOf(entry)));
      }
      return new Value(TypeCodes.OBJECT, build("_ADT", boxes.toArray()).keepForever());
    } finally {
      boxes.forEach(ObjectHandle::close);
    }
  }

  private static ObjectHandle build(String constructor, Object... arguments) {
    return (ObjectHandle)
        requireNonNull(NativeFunction.find(constructor).orElseThrow().invoke(arguments));
  }

  private static String inside(String tuple) {
    return tuple.substring(1, tuple.length() - 1);
  }
}
