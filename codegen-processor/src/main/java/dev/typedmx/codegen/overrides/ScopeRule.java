package dev.typedmx.codegen.overrides;

/**
 * Makes the root class a kind of {@code Scope}, in place of a facade over one.
 *
 * @param apiPackage where the namespaces and their types go
 * @param internalPackage where the classes go that callers do not use
 * @param description the overview of the former package; if empty, it gets none
 */
public record ScopeRule(String apiPackage, String internalPackage, String description) {}
