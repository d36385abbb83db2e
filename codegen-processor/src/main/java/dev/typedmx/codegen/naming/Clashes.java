package dev.typedmx.codegen.naming;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.overrides.NamespaceRule;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the members that would have no name, or the name of another. */
final class Clashes {
  private static final String RENAME = "give one of them another \"name\"";

  private Clashes() {}

  /** Each method comes with the place in a file that is to blame for it. */
  static void check(
      List<NamespaceRule> namespaces, List<Map.Entry<String, Method>> methods, Report report) {
    Map<String, NameClaims> members = new HashMap<>();
    for (NamespaceRule namespace : namespaces) {
      String path = namespace.path();
      members.put(path, new NameClaims(RENAME, report));
      if (!path.isEmpty()) {
        String accessor = Namespace.accessorOf(path);
        if (accessor.isEmpty() || !accessor.equals(JavaNames.member(accessor))) {
          report.add(namespace.where(), Problem.BAD_VALUE, path, "lower camel case words and dots");
        }
        requireNonNull(members.get(Namespace.parentOf(path)))
            .claim(namespace.where(), path.replace(".", "().") + "()", "the namespace " + path);
      }
    }
    methods.forEach(
        placed -> {
          String where = placed.getKey();
          Method method = placed.getValue();
          String types =
              method.signature().required().stream()
                  .map(argument -> argument.type().erasure())
                  .collect(joining(", ", "(", ")"));
          requireNonNull(members.get(method.namespace()))
              .claim(
                  where,
                  method.name().isEmpty() ? "" : method.route() + types,
                  method.nativeNames().stream().findFirst().orElse(method.operator()));
          checkInside(where, method, report);
        });
  }

  private static void checkInside(String where, Method method, Report report) {
    String of = " of " + method.operator();
    NameClaims parameters = new NameClaims(RENAME, report);
    method.signature().required().forEach(a -> parameters.claim(where, a.name(), a.key() + of));
    NameClaims setters = new NameClaims(RENAME, report);
    for (Argument option : method.signature().options()) {
      // Setters of one name may overload each other, as an array and a number do, or two
      // that clear each other.
      boolean overloads =
          option.isInput()
              || option.type() instanceof ValueType.Declared
              || method.signature().options().stream()
                  .anyMatch(
                      o -> o.name().equals(option.name()) && o.sets().containsKey(option.key()));
      String parameter = overloads ? "(" + option.type().erasure() + ")" : "";
      String setter = option.name().isEmpty() ? "" : option.name() + parameter;
      setters.claim(where, setter, option.key() + of);
    }
    NameClaims enums = new NameClaims(RENAME, report);
    Optional.ofNullable(method.optionsType())
        .ifPresent(t -> enums.claim(where, t, "the options" + of));
    for (Argument argument : method.signature().arguments()) {
      ValueType.Choice choice = argument.type().choice().orElse(null);
      if (choice != null) {
        enums.claim(where, choice.erasure(), argument.key() + of);
        NameClaims constants = new NameClaims("give " + argument.key() + " \"choices\"", report);
        choice
            .members()
            .forEach(m -> constants.claim(where, m.constant(), "'" + m.text() + "'" + of));
      }
    }
    if (method.signature().result() instanceof Result.Parts parts) {
      NameClaims components = new NameClaims("name the \"parts\" that it \"returns\"", report);
      parts.parts().forEach(part -> components.claim(where, part.name(), "an output" + of));
    }
  }
}
