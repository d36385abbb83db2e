package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.overrides.NamespaceRule;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the namespace of a registry name, and what the name is called there. */
final class Placement {
  record Place(NamespaceRule namespace, String name) {}

  private final Map<String, NamespaceRule> byPath = new LinkedHashMap<>();
  private final NamespaceRule root;
  private final Report report;

  Placement(String rootType, List<NamespaceRule> declared, Report report) {
    this.report = report;
    root = new NamespaceRule("@GenerateApi", "", rootType, List.of(), "", null, null, "");
    byPath.put("", root);
    for (NamespaceRule namespace : declared) {
      String parent = Namespace.parentOf(namespace.path());
      if (!byPath.containsKey(parent)) {
        report.noMatch(namespace.where(), parent, "namespace declared before it", byPath.keySet());
      } else if (byPath.putIfAbsent(namespace.path(), namespace) != null) {
        report.add(namespace.where(), Problem.REPEATED, "the path \"" + namespace.path() + "\"");
      }
    }
  }

  List<NamespaceRule> namespaces() {
    return List.copyOf(byPath.values());
  }

  /** The longest prefix wins, and a name that has none goes to the root, unless a rule moves it. */
  Place of(String nativeName, Form form) {
    NamespaceRule home = root;
    int longest = -1;
    for (NamespaceRule namespace : byPath.values()) {
      for (String prefix : namespace.prefixes()) {
        if (prefix.length() > longest && nativeName.startsWith(prefix)) {
          home = namespace;
          longest = prefix.length();
        }
      }
    }
    String path = form.namespace();
    if (path != null && !byPath.containsKey(path)) {
      report.noMatch(form.whereOf("namespace"), path, "namespace", byPath.keySet());
    }
    return new Place(
        byPath.getOrDefault(path, home),
        requireNonNullElse(form.name(), nativeName.substring(Math.max(longest, 0))));
  }
}
