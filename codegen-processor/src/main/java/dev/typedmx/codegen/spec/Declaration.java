package dev.typedmx.codegen.spec;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One member of a registry.
 *
 * @param where its place in the spec, for messages
 * @param arguments in native order, each name once, corrected by the list that an operator prints
 * @param countKey the parameter that the library fills in with the number of inputs
 */
public record Declaration(
    String where,
    Registry registry,
    String name,
    List<String> aliases,
    String description,
    List<NativeArgument> arguments,
    @Nullable String countKey,
    @Nullable Probe probe) {

  /** Its own name, then its aliases. */
  public List<String> names() {
    return Stream.concat(Stream.of(name), aliases.stream()).toList();
  }

  public boolean declares(String argument) {
    return arguments.stream().anyMatch(a -> a.name().equals(argument));
  }
}
