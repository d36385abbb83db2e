package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.model.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds the method that a description means when it mentions an operator. */
final class Links {
  private final Map<String, String> typeByPath = new HashMap<>();
  private final Map<String, List<Method>> byName = new HashMap<>();

  Links(Api api) {
    for (Namespace namespace : api.namespaces()) {
      typeByPath.put(namespace.path(), namespace.type());
      for (Method method : namespace.methods()) {
        List<String> names = new ArrayList<>(method.nativeNames());
        String python = method.pythonName();
        if (python != null) {
          names.add(python.substring(python.lastIndexOf('.') + 1));
        }
        names.forEach(name -> byName.computeIfAbsent(name, n -> new ArrayList<>()).add(method));
      }
    }
  }

  /** Links for a method's comment, where its own names and its arguments' are no mentions. */
  Function<String, Optional<String>> from(Method method) {
    Set<String> own = new HashSet<>();
    method.documentation().entries().forEach(entry -> own.add(entry.key()));
    method.signature().arguments().forEach(argument -> own.add(argument.name()));
    for (Argument argument : method.signature().arguments()) {
      if (argument.type() instanceof ValueType.Choice choice) {
        choice.members().forEach(member -> own.add(member.text()));
      }
    }
    return name ->
        own.contains(name)
            ? Optional.empty()
            : find(name, method.namespace())
                .filter(found -> !found.route().equals(method.route()))
                .map(this::reference);
  }

  Function<String, Optional<String>> from(Namespace namespace) {
    return name -> find(name, namespace.path()).map(this::reference);
  }

  /** Links to the methods, one for each name, joined by commas. */
  String list(List<Method> methods) {
    return methods.stream()
        .map(method -> "{@link " + reference(method) + " " + method.route() + "}")
        .distinct()
        .collect(joining(",\n"));
  }

  /** Of several methods of one name, that of the reader's own namespace is meant. */
  private Optional<Method> find(String name, String namespace) {
    return byName.getOrDefault(name.substring(name.lastIndexOf('.') + 1), List.of()).stream()
        .min(
            Comparator.comparing((Method m) -> !name.equals(m.pythonName()))
                .thenComparing(m -> !m.namespace().equals(namespace)));
  }

  private String reference(Method method) {
    return typeByPath.get(method.namespace()) + "#" + method.name();
  }
}
