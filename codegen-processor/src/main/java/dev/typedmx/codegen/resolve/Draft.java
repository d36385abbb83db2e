package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.OutMode;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.overrides.NamespaceRule;
import dev.typedmx.codegen.spec.Declaration;
import org.jspecify.annotations.Nullable;

/**
 * A method before its types are named.
 *
 * @param where the spec's entry or the last override that had a say in it
 * @param nativeName the registry name that it was made for
 * @param name its Python-style name, before any suffix
 * @param type what an override calls its options class
 */
public record Draft(
    String where,
    Declaration operator,
    String nativeName,
    NamespaceRule namespace,
    String name,
    String suffix,
    @Nullable String pythonName,
    @Nullable String type,
    OutMode outMode,
    Signature signature,
    Documentation documentation) {}
