package dev.typedmx.codegen.naming;

import static java.util.Objects.requireNonNull;

import dev.typedmx.codegen.catalog.CatalogResolver;
import dev.typedmx.codegen.examples.ExampleResolver;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.CoverageRow;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.ResultRecord;
import dev.typedmx.codegen.model.ShapeRules;
import dev.typedmx.codegen.overrides.NamespaceRule;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.resolve.BuilderDraft;
import dev.typedmx.codegen.resolve.Resolution;
import dev.typedmx.codegen.shaping.ShapeResolver;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns drafts into the API: merges the aliases that agree, and names what they need. */
public final class Namer {
  private final Resolution resolution;
  private final Report report;
  private final NameClaims types;

  private Namer(Resolution resolution, Report report) {
    this.resolution = resolution;
    this.report = report;
    this.types = new NameClaims("give one of them another \"type\" or \"record\"", report);
  }

  public static Api name(Resolution resolution, Report report) {
    return new Namer(resolution, report).api();
  }

  private Api api() {
    Layout layout = resolution.layout();
    types.claim("@GenerateApi", layout.operatorsType(), "the table of operators");
    for (NamespaceRule namespace : resolution.namespaces()) {
      types.claimType(
          namespace.where(), namespace.type(), "namespace \"" + namespace.path() + "\"");
    }
    List<Merged> merged = Merged.of(resolution);
    OperatorConstants constants = new OperatorConstants(resolution.drafts());
    OptionsClasses options = new OptionsClasses(layout.sharedOptionsType(), merged);
    Map<Merged, Method> methods = new LinkedHashMap<>();
    for (Merged m : merged) {
      methods.put(m, m.toMethod(constants.of(m.first().operator()), options.typeOf(m)));
    }
    List<Namespace> namespaces =
        resolution.namespaces().stream().map(rule -> namespace(rule, methods)).toList();
    List<Map.Entry<String, Method>> placed = new ArrayList<>();
    methods.forEach((m, method) -> placed.add(Map.entry(m.first().where(), method)));
    List<Builder> builders = new ArrayList<>();
    for (BuilderDraft draft : resolution.builders()) {
      Builder builder = Builders.name(draft, types);
      builders.add(builder);
      placed.add(Map.entry(draft.start().where(), builder.method()));
    }
    Clashes.check(resolution.namespaces(), placed, report);
    ShapeRules rules =
        ShapeResolver.resolve(
            resolution.spec(), methods.values(), resolution.guards(), resolution.shapes(), report);
    String receiver = layout.rootIsScope() ? "mx" : layout.rootType() + ".on(mx)";
    return new Api(
        layout,
        resolution.spec().version(),
        namespaces,
        options.classes(methods, types),
        records(methods),
        constants.all(),
        resolution.guards(),
        rules,
        ExampleResolver.resolve(resolution.examples(), methods.values(), rules, receiver, report),
        List.copyOf(builders),
        CatalogResolver.resolve(
            placed.stream().map(Map.Entry::getValue).toList(), resolution.catalog(), report),
        coverage(methods, builders));
  }

  private static Namespace namespace(NamespaceRule rule, Map<Merged, Method> methods) {
    List<Method> own =
        methods.values().stream()
            .filter(method -> method.namespace().equals(rule.path()))
            .sorted(
                Comparator.comparing(Method::name)
                    .thenComparing(method -> method.signature().required().size()))
            .toList();
    return new Namespace(
        rule.path(), rule.type(), rule.superclass(), rule.python(), rule.description(), own);
  }

  /** Methods share a record that has the same name and the same parts. */
  private List<ResultRecord> records(Map<Merged, Method> methods) {
    Map<Result.Parts, List<Method>> users = new LinkedHashMap<>();
    methods.forEach(
        (merged, method) -> {
          if (method.signature().result() instanceof Result.Parts parts) {
            String type = requireNonNull(parts.record());
            if (!users.containsKey(parts)) {
              types.claimType(merged.first().where(), type, "the result of " + method.operator());
            }
            users.computeIfAbsent(parts, p -> new ArrayList<>()).add(method);
          }
        });
    List<ResultRecord> records = new ArrayList<>();
    users.forEach(
        (parts, by) ->
            records.add(
                new ResultRecord(requireNonNull(parts.record()), parts.parts(), List.copyOf(by))));
    return List.copyOf(records);
  }

  private List<CoverageRow> coverage(Map<Merged, Method> methods, List<Builder> builders) {
    record Name(String registry, String name, String entry) {}
    Map<Name, Set<String>> routes = new HashMap<>();
    methods.forEach(
        (merged, method) -> {
          String registry = merged.first().operator().registry().field();
          for (String name : method.nativeNames()) {
            routes
                .computeIfAbsent(new Name(registry, name, method.operator()), n -> new TreeSet<>())
                .add(method.route());
          }
        });
    List<CoverageRow> rows = new ArrayList<>(resolution.skipped());
    rows.addAll(Builders.coverage(builders));
    routes.forEach(
        (n, found) ->
            rows.add(new CoverageRow(n.registry(), n.name(), n.entry(), List.copyOf(found), "")));
    rows.sort(Comparator.comparing(CoverageRow::registry).thenComparing(CoverageRow::name));
    return List.copyOf(rows);
  }
}
