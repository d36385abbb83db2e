package dev.typedmx.ffi;

import dev.typedmx.NDArray;
import dev.typedmx.internal.call.PackedCall.Effect;
import dev.typedmx.internal.value.OperatorFacts;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a function from its name, since the library tells nothing else. */
enum Convention {
  ECHO(Effect.LOOKS, "_nop", "_echo", "_Integer", "_Float"),
  STRING(Effect.LOOKS, "_String", "container._String"),
  STRING_READER(Effect.LOOKS, "container._GetFFIString"),
  LIST(Effect.BUILDS, "_ADT"),
  TAGGED_LIST(Effect.BUILDS, "container._ADT"),
  MAP(Effect.BUILDS, "_Map", "container._Map"),
  LIST_READER(
      Effect.READS, "container._GetADTTag", "container._GetADTSize", "container._GetADTFields"),
  MAP_READER(Effect.READS, "container._MapSize", "container._MapCount", "container._MapGetItem"),
  MAP_ITEMS(Effect.LOOKS, "container._MapItems"),
  OPERATOR(Effect.OPERATES),
  /** It takes its arguments for addresses, or returns one inside an object. */
  RAW(Effect.UNKNOWN, "ndarray_handle._GetNDArrayHandleValue"),
  FOREIGN(Effect.UNKNOWN);

  final Effect effect;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of gives one that cannot change.
  private final Set<String> names;

  Convention(Effect effect, String... names) {
    this.effect = effect;
    this.names = Set.of(names);
  }

  static Convention of(String name) {
    if (name.startsWith("_npi.") || name.startsWith("_npx.")) {
      return OperatorFacts.words("functions.raw").contains(name.substring(name.indexOf('.') + 1))
          ? RAW
          : OPERATOR;
    }
    return Stream.of(values())
        .filter(known -> known.names.contains(name))
        .findAny()
        .orElse(name.startsWith("cached_op.") ? RAW : FOREIGN);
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
