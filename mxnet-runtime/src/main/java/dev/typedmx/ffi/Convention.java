package dev.typedmx.ffi;

import static java.util.Map.entry;

import dev.typedmx.NDArray;
import dev.typedmx.internal.call.PackedCall.Effect;
import dev.typedmx.internal.value.OperatorFacts;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of a function from its name, since the library tells nothing else. */
enum Convention {
  ECHO(Effect.LOOKS),
  STRING(Effect.LOOKS),
  STRING_READER(Effect.LOOKS),
  LIST(Effect.BUILDS),
  TAGGED_LIST(Effect.BUILDS),
  MAP(Effect.BUILDS),
  LIST_READER(Effect.READS),
  MAP_READER(Effect.READS),
  MAP_ITEMS(Effect.LOOKS),
  OPERATOR(Effect.OPERATES),
  /** It takes its arguments for addresses, or returns one inside an object. */
  RAW(Effect.UNKNOWN),
  FOREIGN(Effect.UNKNOWN);

  private static final Map<String, Convention> BY_NAME =
      Map.ofEntries(
          entry("_nop", ECHO),
          entry("_echo", ECHO),
          entry("_Integer", ECHO),
          entry("_Float", ECHO),
          entry("_String", STRING),
          entry("container._String", STRING),
          entry("container._GetFFIString", STRING_READER),
          entry("_ADT", LIST),
          entry("container._ADT", TAGGED_LIST),
          entry("container._GetADTTag", LIST_READER),
          entry("container._GetADTSize", LIST_READER),
          entry("container._GetADTFields", LIST_READER),
          entry("_Map", MAP),
          entry("container._Map", MAP),
          entry("container._MapSize", MAP_READER),
          entry("container._MapCount", MAP_READER),
          entry("container._MapGetItem", MAP_READER),
          entry("container._MapItems", MAP_ITEMS),
          entry("ndarray_handle._GetNDArrayHandleValue", RAW));

  final Effect effect;

  Convention(Effect effect) {
    this.effect = effect;
  }

  static Convention of(String name) {
    if (name.startsWith("_npi.") || name.startsWith("_npx.")) {
      return OperatorFacts.words("functions.raw").contains(name.substring(name.indexOf('.') + 1))
          ? RAW
          : OPERATOR;
    }
    return BY_NAME.getOrDefault(name, name.startsWith("cached_op.") ? RAW : FOREIGN);
  }

  /** Whether this argument goes into a container, which holds only objects and arrays. */
  boolean stores(int position) {
    return this == LIST || this == MAP || (this == TAGGED_LIST && position > 0);
  }

  /**
   * Refuses a call that would crash, or lose part of its answer. A wrong type is among those: the
   * library aborts as it tries to name a boxed number's type in its error.
   */
  void check(String name, @Nullable Object[] arguments) {
    Object first = arguments.length == 0 ? null : arguments[0];
    switch (this) {
      case LIST_READER ->
          require(
              first instanceof MXObject object && object.handle().isAdt(),
              name,
              "an Adt as its first argument");
      case MAP_READER, MAP_ITEMS ->
          require(first instanceof MXMap, name, "an MXMap as its first argument");
      case MAP -> {
        for (int i = 0; i < arguments.length; i += 2) {
          require(
              arguments[i] != null && !(arguments[i] instanceof NDArray),
              name,
              "keys that are neither null nor arrays");
        }
      }
      case STRING_READER ->
          require(
              first instanceof CharSequence text && text.toString().indexOf(0) < 0,
              name,
              "a string with no NUL; MXString.toString() reads any");
      case OPERATOR -> OperatorArguments.check(name, arguments);
      case RAW ->
          throw new UnsupportedOperationException(
              name
                  + " works on raw addresses, which Java cannot supply safely. To run a graph, use a Model.");
      default -> {}
    }
  }

  static void require(boolean holds, String name, String what) {
    if (!holds) {
      throw new IllegalArgumentException(name + " needs " + what);
    }
  }
}
