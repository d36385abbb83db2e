package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.facts.Guards;
import dev.typedmx.codegen.model.CoverageRow;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.overrides.CatalogEntry;
import dev.typedmx.codegen.overrides.ExampleBook;
import dev.typedmx.codegen.overrides.NamespaceRule;
import dev.typedmx.codegen.overrides.ShapeEntry;
import dev.typedmx.codegen.spec.Spec;
import java.util.List;

/**
 * What each registry name is to become.
 *
 * @param namespaces the root first
 * @param skipped the names that get no method
 */
public record Resolution(
    Layout layout,
    Spec spec,
    List<NamespaceRule> namespaces,
    List<Draft> drafts,
    List<BuilderDraft> builders,
    Guards guards,
    List<ShapeEntry> shapes,
    ExampleBook examples,
    List<CatalogEntry> catalog,
    List<CoverageRow> skipped) {}
