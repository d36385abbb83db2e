package dev.typedmx.codegen.model;

import dev.typedmx.codegen.rst.RstDocument;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a method's comment says. The descriptions of arguments are reStructuredText.
 *
 * @param entries the operator's arguments in native order, less those that the method hides
 * @param hidden the native names of those others
 */
public record Documentation(
    RstDocument description,
    List<RstDocument> notes,
    @Nullable RstDocument deprecation,
    List<Entry> entries,
    List<String> hidden) {

  /**
   * One line of the Parameters section.
   *
   * @param type the native type string
   * @param arguments the keys of the arguments that supply it, each with its own description
   * @param fallback the method's default, where it is not the library's
   * @param nativeDefault the library's default
   * @param isNative whether the library has it, which is not so of an option that we add
   */
  public record Entry(
      String key,
      String type,
      String description,
      Map<String, String> arguments,
      @Nullable String fallback,
      @Nullable String nativeDefault,
      boolean isNative) {

    /** What holds when the argument is not set, if anything does. */
    public @Nullable String defaultText() {
      return fallback == null ? nativeDefault : fallback;
    }

    public boolean isSuppliedBy(Argument argument) {
      return arguments.containsKey(argument.key());
    }

    public String descriptionOf(Argument argument) {
      return arguments.getOrDefault(argument.key(), description);
    }
  }

  /** The entry that a Java argument supplies. */
  public Optional<Entry> entryOf(Argument argument) {
    return entries.stream().filter(e -> e.isSuppliedBy(argument)).findFirst();
  }
}
