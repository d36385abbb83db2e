package dev.typedmx.codegen.catalog;

import dev.typedmx.codegen.model.Catalog;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.overrides.CatalogEntry;
import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.report.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Applies the entries of topics, remarks and preferences. */
public final class CatalogResolver {
  /** By the name that entries use, one of the overloads; an operator's if there is one. */
  private final Map<String, Method> methods = new TreeMap<>();

  private final Map<String, Catalog.Topic> described = new LinkedHashMap<>();
  private final Map<String, String> titles = new HashMap<>();
  private final Map<String, List<Catalog.Remark>> remarks = new HashMap<>();
  private final List<Glob> order = new ArrayList<>();
  private final Map<String, String> instead = new HashMap<>();

  private CatalogResolver(List<Method> all) {
    for (Method method : all) {
      methods.merge(
          method.namespace().isEmpty() ? method.name() : method.namespace() + "." + method.name(),
          method,
          (one, other) -> one.allNativeNames().isEmpty() ? other : one);
    }
  }

  public static Catalog resolve(List<Method> methods, List<CatalogEntry> entries, Report report) {
    CatalogResolver resolver = new CatalogResolver(methods);
    entries.forEach(entry -> resolver.apply(entry, entry.strict() ? report : new Report()));
    return resolver.catalog();
  }

  private void apply(CatalogEntry entry, Report report) {
    Glob.allMatch(entry.methods(), methods.keySet(), entry.where(), "method", report);
    List<String> selected =
        methods.keySet().stream()
            .filter(name -> entry.methods().stream().anyMatch(g -> g.match(name).isPresent()))
            .toList();
    if (entry.content() instanceof CatalogEntry.Topic topic) {
      selected.forEach(name -> titles.put(name, topic.title()));
      if (!topic.description().isEmpty()) {
        described.put(topic.title(), new Catalog.Topic(topic.title(), topic.description()));
      }
    } else if (entry.content() instanceof CatalogEntry.Remark remark) {
      for (String name : selected) {
        remarks
            .computeIfAbsent(name, n -> new ArrayList<>())
            .add(new Catalog.Remark(remark.label(), remark.text()));
      }
    } else if (entry.content() instanceof CatalogEntry.Preference preference) {
      order.addAll(entry.methods());
      instead.putAll(preference.instead());
      preference
          .instead()
          .forEach(
              (from, to) ->
                  List.of(from, to).stream()
                      .filter(name -> !methods.containsKey(name))
                      .forEach(
                          name -> report.noMatch(entry.where(), name, "method", methods.keySet())));
    }
  }

  private Catalog catalog() {
    Preferences preferences = new Preferences(methods, titles, order, instead);
    Map<String, Catalog.Listing> listings = new HashMap<>();
    methods.forEach(
        (name, method) ->
            listings.put(
                method.route(),
                new Catalog.Listing(
                    Optional.ofNullable(titles.get(name))
                        .map(
                            title ->
                                described.computeIfAbsent(title, t -> new Catalog.Topic(t, ""))),
                    preferences.rank(name),
                    preferences.inPlaceOf(name),
                    List.copyOf(remarks.getOrDefault(name, List.of())))));
    return new Catalog(List.copyOf(described.values()), Map.copyOf(listings));
  }
}
