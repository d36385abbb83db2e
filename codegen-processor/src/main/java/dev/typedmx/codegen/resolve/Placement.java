package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.overrides.NamespaceRule;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Convention;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the namespace of a registry name, and what the name is called there. */
final class Placement {
  record Place(NamespaceRule namespace, String name) {}

  private static final String LEGACY_PATH = "legacy";
  private static final NamespaceRule TORCH =
      new NamespaceRule(
          "@GenerateApi",
          "torch",
          "Torch",
          List.of(),
          "Torch",
          null,
          null,
          "Torch's functions, as in Python's ``mx.th``. They cannot be recorded or traced.");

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

  /** Adds the namespace of Torch functions, unless the root or another has its class's name. */
  void provideTorch() {
    if (byPath.values().stream().noneMatch(namespace -> namespace.type().equals(TORCH.type()))) {
      byPath.putIfAbsent(TORCH.path(), TORCH);
    }
  }

  /** Where the general rules put a name, unless an override moves or renames it. */
  Place of(Convention convention, String nativeName, Form form) {
    Place usual =
        switch (convention) {
          case OPERATOR -> byPrefix(nativeName);
          case COMPOSITE -> new Place(root, nativeName);
          case LEGACY -> new Place(byPath.getOrDefault(LEGACY_PATH, root), nativeName);
          case TORCH -> new Place(torch(), nativeName.substring(Convention.TORCH_PREFIX.length()));
        };
    String path = form.namespace();
    if (path != null && !byPath.containsKey(path)) {
      report.noMatch(form.whereOf("namespace"), path, "namespace", byPath.keySet());
    }
    return new Place(
        byPath.getOrDefault(path, usual.namespace()),
        requireNonNullElse(form.name(), usual.name()));
  }

  private NamespaceRule torch() {
    return byPath.values().stream()
        .filter(namespace -> namespace.type().equals(TORCH.type()))
        .findFirst()
        .orElse(byPath.getOrDefault(TORCH.path(), root));
  }

  /** The longest prefix wins, and a name that has none goes to the root. */
  private Place byPrefix(String nativeName) {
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
    return new Place(home, nativeName.substring(Math.max(longest, 0)));
  }
}
