/** Gives Java names to everything, and finds the names that clash. */
@NullMarked
package dev.typedmx.codegen.naming;

import org.jspecify.annotations.NullMarked;
