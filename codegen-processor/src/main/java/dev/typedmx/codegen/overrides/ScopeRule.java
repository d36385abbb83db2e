package dev.typedmx.codegen.overrides;

/**
 * Makes the root class a kind of {@code Scope}, in place of a facade over one.
 *
 * <p>{@code "scope": {"package": ..., "internalPackage": ...}} makes the root an abstract subclass
 * of {@code Scope}, and puts the other classes in those packages. With a {@code description}, the
 * first package gets a {@code package-info}. {@code MX} is made this way. Such an API also gets an
 * index of its methods: {@code doc-files/operators.html} for Javadoc, and the resource {@code
 * index.tsv} in the internal package.
 *
 * @param apiPackage where the namespaces and their types go
 * @param internalPackage where the classes go that callers do not use
 * @param description the overview of the former package; if empty, it gets none
 */
public record ScopeRule(String apiPackage, String internalPackage, String description) {}
