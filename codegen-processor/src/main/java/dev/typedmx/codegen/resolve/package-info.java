/** Applies overrides and the general rules to a spec, and checks what comes of it. */
@NullMarked
package dev.typedmx.codegen.resolve;

import org.jspecify.annotations.NullMarked;
