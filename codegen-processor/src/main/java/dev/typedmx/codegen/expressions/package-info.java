/** The language of guards and shape rules: its syntax, and its meaning for partly known values. */
@NullMarked
package dev.typedmx.codegen.expressions;

import org.jspecify.annotations.NullMarked;
