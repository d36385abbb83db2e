/** Checks the rules that guard operators against the spec, and turns them into Java. */
@NullMarked
package dev.typedmx.codegen.guards;

import org.jspecify.annotations.NullMarked;
