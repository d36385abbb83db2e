/**
 * What people add to a spec: repairs, names, defaults and descriptions, each with its reason.
 *
 * <p>An override file is strict JSON in UTF-8, with {@code "format": 1} and some lists of entries.
 * Entries apply in order, file by file, and a later one wins. Each needs a {@code why}. The fields
 * of each part are described on the class that holds it:
 *
 * <ul>
 *   <li>{@code operators}, and the lists for the spec's other registries, which have the spec's
 *       field names: {@link Rule}, {@link Selector}, {@link Form}, {@link ArgumentEdit}, {@link
 *       Declared} and {@link BuilderRule}
 *   <li>{@code composites}: {@code resolve.CompositeResolver}
 *   <li>{@code guards}: {@link GuardEntry}
 *   <li>{@code shapes}: {@link ShapeEntry}
 *   <li>{@code substitutes} and {@code gradients}: {@link RemedyEntry}
 *   <li>{@code kernels}: {@link TraitEntry}
 *   <li>{@code groups} and {@code successors}: {@link GroupEntry}
 *   <li>{@code namespaces} and {@code scope}: {@link NamespaceRule} and {@link ScopeRule}
 *   <li>{@code adapts}: {@link Adaptation}
 * </ul>
 *
 * <p>Without overrides, each name of an operator becomes one method, by these rules:
 *
 * <ul>
 *   <li>A name: Lower camel case. A keyword, or a name that generated code needs, gains {@code _}.
 *   <li>Inputs, then required parameters: Arguments by position.
 *   <li>Parameters with defaults: Setters of the operator's options class.
 *   <li>An input that the probe saw come and go: A setter. If a boolean controls it, the setter
 *       sets that too, and it is hidden.
 *   <li>The {@code keyVarNumArgs} parameter: Hidden.
 *   <li>A list of dtypes, or of storage types: {@code DType}, or {@code StorageType}.
 *   <li>Any other list of choices: An enum nested in the options class.
 *   <li>A nullable option whose default is not None: A second setter, {@code nameNone()}.
 *   <li>One output, a fixed number, or a number that a parameter changes: {@code NDArray}, a
 *       record, or {@code List<NDArray>}. Without a probe, a list.
 * </ul>
 *
 * <p>A description is reStructuredText and becomes Javadoc. A name in it links to that operator's
 * method, if it is marked as code or has an underscore. A note that a name is deprecated makes the
 * method of that name {@code @Deprecated}, and is left out of its aliases' comments.
 *
 * <p>Aliases share an options class, unless an override gives one of them other options. Methods
 * that have no option but {@code out} share {@code OutOptions}.
 */
@NullMarked
package dev.typedmx.codegen.overrides;

import org.jspecify.annotations.NullMarked;
