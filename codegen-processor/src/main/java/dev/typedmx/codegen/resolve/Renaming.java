package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.overrides.Adaptation;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives operators the names that another version has for them. An old name stays as an alias, so
 * that a call by that name is guarded too.
 */
final class Renaming {
  private Renaming() {}

  static Spec apply(Spec spec, Adaptation adaptation, Report report) {
    Set<String> names = spec.allNames(Registry.OPERATORS);
    Stream.concat(adaptation.renames().keySet().stream(), adaptation.forgets().stream())
        .filter(name -> !names.contains(name))
        .forEach(name -> report.noMatch(adaptation.where(), name, "operator", names));
    Set<String> taken = new HashSet<>(names);
    for (String name : adaptation.renames().values()) {
      if (!taken.add(name)) {
        report.add(adaptation.where(), Problem.REPEATED, "the name \"" + name + "\"");
      }
    }
    return new Spec(
        spec.file(),
        spec.version(),
        spec.entries().stream().map(entry -> rename(entry, adaptation.renames())).toList());
  }

  private static Declaration rename(Declaration entry, Map<String, String> renames) {
    if (entry.registry() != Registry.OPERATORS) {
      return entry;
    }
    return entry.named(
        entry.names().stream()
            .flatMap(name -> Stream.of(renames.getOrDefault(name, name), name))
            .distinct()
            .toList());
  }
}
