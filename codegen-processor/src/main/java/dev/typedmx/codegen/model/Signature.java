package dev.typedmx.codegen.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a method's arguments become a call of its operator, and what comes back.
 *
 * @param presets sent first, so that an argument can replace one
 * @param into the required argument that receives the result, unless an option names another array
 * @param offersOut whether an option can name the arrays that receive the result
 * @param through the hand-written {@code Class.method} that gets the call in place of the library,
 *     relative to the internal package
 * @param wrappers the hand-written methods that answer for some of the options, outermost first
 * @param body for a composite, what that method receives
 */
public record Signature(
    List<Argument> required,
    List<Argument> options,
    List<Preset> presets,
    Result result,
    @Nullable Argument into,
    boolean offersOut,
    @Nullable String through,
    List<String> wrappers,
    @Nullable Body body) {

  /** The required arguments, then the options. */
  public List<Argument> arguments() {
    return Stream.concat(required.stream(), options.stream()).toList();
  }

  /** The enums that its arguments need. */
  public List<ValueType.Choice> choices() {
    return arguments().stream().flatMap(a -> a.type().choice().stream()).distinct().toList();
  }
}
