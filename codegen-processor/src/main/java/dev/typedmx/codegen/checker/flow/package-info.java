/** Follows values through Java's statements and expressions. */
@NullMarked
package dev.typedmx.codegen.checker.flow;

import org.jspecify.annotations.NullMarked;
