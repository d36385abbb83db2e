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
 * @param arity only a legacy function has one
 */
public record Declaration(
    String where,
    Registry registry,
    String name,
    List<String> aliases,
    String description,
    List<NativeArgument> arguments,
    @Nullable String countKey,
    @Nullable Probe probe,
    @Nullable Arity arity) {

  /** Its own name, then its aliases. */
  public List<String> names() {
    return Stream.concat(Stream.of(name), aliases.stream()).toList();
  }

  /** This member with other arguments, and what then holds of its inputs and outputs. */
  public Declaration with(List<NativeArgument> others, @Nullable Probe found) {
    return new Declaration(
        where, registry, name, aliases, description, List.copyOf(others), countKey, found, arity);
  }

  /** This member under other names, of which the first is its own. */
  public Declaration named(List<String> names) {
    List<String> others = names.stream().skip(1).sorted().toList();
    return new Declaration(
        where, registry, names.get(0), others, description, arguments, countKey, probe, arity);
  }

  public Convention convention() {
    if (registry == Registry.COMPOSITES) {
      return Convention.COMPOSITE;
    }
    if (registry != Registry.LEGACY_FUNCTIONS) {
      return Convention.OPERATOR;
    }
    return name.startsWith(Convention.TORCH_PREFIX) ? Convention.TORCH : Convention.LEGACY;
  }

  public boolean declares(String argument) {
    return arguments.stream().anyMatch(a -> a.name().equals(argument));
  }
}
