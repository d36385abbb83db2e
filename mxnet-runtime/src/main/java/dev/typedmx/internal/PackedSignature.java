package dev.typedmx.internal;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.value.Real;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an operator's packed function takes, and how the operator's parameters become that. Only
 * plain values are translated: the library's parser stays the judge of all others.
 *
 * @param function the packed function's name
 * @param inputs how many arrays come first, counting any bias
 * @param slots the arguments after those
 */
record PackedSignature(String function, int inputs, List<Slot> slots) {
  /** A value, and its type among the {@link TypeCodes}. */
  record Value(int type, long bits) {}

  /** The arguments that follow so many inputs. */
  record Encoded(int inputs, List<Value> values) {}

  /**
   * One argument. Its reader gives null for a text that is not plain. A required one has no absent
   * value.
   */
  record Slot(String key, Function<String, @Nullable Value> reader, @Nullable Value absent) {}

  private static final Pattern AXIS_TEXT = Pattern.compile("\\(-?\\d\\)");
  private static final Pattern COUNT_TEXT = Pattern.compile("[1-9]\\d{0,4}");
  private static final Pattern TUPLE_TEXT = Pattern.compile("\\(\\d{1,4}(,\\d{1,4}){0,2}\\)");

  // Tuples are objects of the library. Any thread may be using one, so none is ever freed.
  private static final int MOST_TUPLES = 1024;
  private static final Map<String, Value> TUPLES = new ConcurrentHashMap<>();

  private static final Value NONE = new Value(TypeCodes.NULL, 0);
  private static final Slot UNSET = fixed(NONE);
  private static final Slot AXIS = new Slot("axis", PackedSignature::axis, NONE);
  private static final Slot KEEPDIMS = new Slot("keepdims", PackedSignature::flag, integer(0));
  private static final Slot NO_BIAS = new Slot("no_bias", PackedSignature::flag, integer(0));

  /** The signature for an operator's name, if it is one of the few that have the route. */
  static @Nullable PackedSignature of(String operator) {
    String function = operator.replace("_npi_", "_npi.");
    return switch (operator) {
      case "_npi_add", "_npi_subtract", "_npi_multiply", "_npi_true_divide" ->
          new PackedSignature(function, 2, List.of(UNSET));
      case "_npi_max", "_npi_min" ->
          new PackedSignature(function, 1, List.of(AXIS, KEEPDIMS, UNSET));
      // The packed mean is of no use: without a dtype it gives float32, whatever it is given.
      case "_npi_sum", "_npi_prod" ->
          new PackedSignature(function, 1, List.of(AXIS, UNSET, KEEPDIMS, UNSET, UNSET));
      case "Convolution" ->
          new PackedSignature(
              "_npx.convolution",
              3,
              List.of(
                  new Slot("kernel", PackedSignature::tuple, null),
                  new Slot("stride", PackedSignature::tuple, NONE),
                  new Slot("dilate", PackedSignature::tuple, NONE),
                  new Slot("pad", PackedSignature::tuple, NONE),
                  new Slot("num_filter", PackedSignature::count, null),
                  new Slot("num_group", PackedSignature::count, integer(1)),
                  fixed(integer(1024)), // The default workspace.
                  NO_BIAS,
                  UNSET,
                  UNSET,
                  UNSET));
      default -> null;
    };
  }

  /** Translates keys and values in turn, on a platform thread. Gives null unless all are plain. */
  @Nullable Encoded encode(Object[] parameters) {
    Map<String, String> left = new HashMap<>();
    for (int i = 0; i < parameters.length; i += 2) {
      left.put(Real.textOf(parameters[i]), Real.textOf(parameters[i + 1]));
    }
    int count = "true".equals(left.get(NO_BIAS.key)) ? inputs - 1 : inputs;
    List<Value> values = new ArrayList<>();
    for (Slot slot : slots) {
      String text = left.remove(slot.key);
      Value value = text == null ? slot.absent : slot.reader.apply(text);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return left.isEmpty() ? new Encoded(count, List.copyOf(values)) : null;
  }

  private static Slot fixed(Value value) {
    return new Slot("", text -> null, value);
  }

  private static Value integer(long number) {
    return new Value(TypeCodes.INT, number);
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
