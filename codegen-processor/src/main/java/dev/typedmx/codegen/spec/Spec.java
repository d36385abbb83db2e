package dev.typedmx.codegen.spec;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;

/**
 * The registries of one library, each sorted by name.
 *
 * @param file where it was read from
 * @param version the library's version
 * @param entries the members of every registry
 */
public record Spec(String file, String version, List<Declaration> entries) {
  public List<Declaration> entriesOf(Registry registry) {
    return entries.stream().filter(entry -> entry.registry() == registry).toList();
  }

  /** The names of a registry's members, without their aliases. */
  public Set<String> ownNames(Registry registry) {
    return entriesOf(registry).stream().map(Declaration::name).collect(toSet());
  }

  public Set<String> allNames(Registry registry) {
    return entriesOf(registry).stream().flatMap(entry -> entry.names().stream()).collect(toSet());
  }
}
