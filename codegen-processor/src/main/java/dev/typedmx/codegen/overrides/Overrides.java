package dev.typedmx.codegen.overrides;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of all override files, in the order in which it applies. */
public record Overrides(
    List<NamespaceRule> namespaces,
    List<Rule> rules,
    List<Form> composites,
    List<GuardEntry> guards,
    List<RemedyEntry> remedies,
    List<TraitEntry> traits,
    List<GroupEntry> groups,
    List<ShapeEntry> shapes,
    ExampleBook examples,
    List<CatalogEntry> catalog,
    @Nullable ScopeRule scope,
    Adaptation adaptation) {}
