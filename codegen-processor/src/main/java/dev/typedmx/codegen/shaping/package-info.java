/** Gathers each method's and operator's shape rule from the overrides, and checks it. */
@NullMarked
package dev.typedmx.codegen.shaping;

import org.jspecify.annotations.NullMarked;
