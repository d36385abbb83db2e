package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Catalog;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.prose.Wording;
import dev.typedmx.codegen.rst.RstDocument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the method that a description means when it mentions an operator. */
final class Links {
  private final Map<String, String> typeByPath = new HashMap<>();
  private final Map<String, List<Method>> byName = new HashMap<>();
  private final Map<String, List<Method>> byOperator = new HashMap<>();
  private final Set<String> builders = new HashSet<>();

  private final Api api;

  Links(Api api) {
    this.api = api;
    api.builders().forEach(builder -> builders.add(builder.type()));
    for (Namespace namespace : api.namespaces()) {
      typeByPath.put(namespace.path(), namespace.type());
      for (Method method : namespace.methods()) {
        List<String> names = new ArrayList<>(method.nativeNames());
        String python = method.pythonName();
        if (python != null) {
          // Each tail of a dotted name stands for it.
          List<String> parts = List.of(python.split("\\.", -1));
          for (int i = 0; i < parts.size(); i++) {
            names.add(String.join(".", parts.subList(i, parts.size())));
          }
        }
        names.forEach(name -> byName.computeIfAbsent(name, n -> new ArrayList<>()).add(method));
        byOperator.computeIfAbsent(method.operator(), o -> new ArrayList<>()).add(method);
      }
    }
  }

  /** Links for a method's comment, where its own names and its arguments' are no mentions. */
  Function<String, Optional<String>> from(Method method) {
    return mentions(method).andThen(found -> found.map(this::reference));
  }

  /** Java's words for a method's comment. A method of another namespace is named with its route. */
  Wording wording(Method method) {
    return Wording.of(
        method,
        mentions(method)
            .andThen(
                found ->
                    found.map(
                        other ->
                            other.namespace().equals(method.namespace())
                                ? other.name()
                                : other.route())));
  }

  private Function<String, Optional<Method>> mentions(Method method) {
    Set<String> own = new HashSet<>();
    method.documentation().entries().forEach(entry -> own.add(entry.key()));
    for (Argument argument : method.signature().arguments()) {
      own.add(argument.name());
      if (argument.type() instanceof ValueType.Choice choice) {
        choice.members().forEach(member -> own.add(member.text()));
      }
    }
    // A plain word such as "mean" names an operator only near those that share the description.
    List<String> near = sharing(method).stream().map(m -> family(m.namespace())).toList();
    return name ->
        own.contains(name)
            ? Optional.empty()
            : find(
                    name,
                    method.namespace(),
                    m -> !name.matches("[a-z]+") || near.contains(family(m.namespace())))
                .filter(found -> !found.route().equals(method.route()));
  }

  Function<String, Optional<String>> from(Namespace namespace) {
    return name -> find(name, namespace.path(), m -> true).map(this::reference);
  }

  /**
   * The paragraphs of the catalog's remarks on a method, what to use in its place, and its topic.
   */
  String placement(Method method) {
    Catalog.Listing listing = api.catalog().of(method);
    StringBuilder out = new StringBuilder();
    for (Catalog.Remark remark : listing.remarks()) {
      out.append(
          "<p class=\"remark\"><b>%s:</b> %s\n\n"
              .formatted(
                  RstDocument.escape(remark.label()),
                  wording(method).document(remark.text()).toFragment(from(method))));
    }
    listing
        .preferred()
        .ifPresent(
            other ->
                out.append(
                    "<p class=\"advice\">For new code, prefer " + list(List.of(other)) + ".\n\n"));
    if (api.layout().rootIsScope()) {
      String folder = api.layout().rootPackage().replace('.', '/');
      listing
          .topic()
          .ifPresent(
              topic ->
                  out.append(
                      "<p class=\"topic\">Topic: <a href=\"{@docRoot}/%s/doc-files/topics.html#%s\">%s</a>.\n\n"
                          .formatted(folder, topic.id(), RstDocument.escape(topic.title()))));
    }
    return out.toString();
  }

  /** A link to a setter. In a builder a field would take its name, so it leads to the class. */
  String setter(Method method, String name) {
    String type = method.optionsType();
    return "{@link " + type + (builders.contains(type) ? "" : "#" + name) + " " + name + "}";
  }

  /** The other methods over a method's operator that Python offers and that are not deprecated. */
  List<Method> relatives(Method method) {
    return sharing(method).stream()
        .filter(other -> other.pythonName() != null && other.documentation().deprecation() == null)
        .filter(other -> !other.route().equals(method.route()))
        .toList();
  }

  private List<Method> sharing(Method method) {
    return byOperator.getOrDefault(method.operator(), List.of());
  }

  /** Links to the methods, one for each name, joined by commas. */
  String list(List<Method> methods) {
    return methods.stream()
        .map(method -> "{@link " + reference(method) + " " + method.route() + "}")
        .distinct()
        .collect(joining(",\n"));
  }

  /** Of several methods, the nearest to the reader is meant, then the one spelled most alike. */
  private Optional<Method> find(String name, String namespace, Predicate<Method> plausible) {
    String letters = name.substring(name.lastIndexOf('.') + 1).replace("_", "");
    return byName.getOrDefault(name, List.of()).stream()
        .filter(plausible)
        .min(
            Comparator.comparing((Method m) -> !m.namespace().equals(namespace))
                .thenComparing(m -> !family(m.namespace()).equals(family(namespace)))
                .thenComparing(m -> !m.name().equalsIgnoreCase(letters)));
  }

  /** The outermost namespace of a path. */
  private static String family(String path) {
    return path.replaceFirst("\\..*", "");
  }

  private String reference(Method method) {
    return typeByPath.get(method.namespace()) + "#" + method.name();
  }
}
