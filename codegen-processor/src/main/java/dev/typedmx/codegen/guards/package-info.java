/** Checks guards, remedies, traits and groups against the spec, and turns their rules into Java. */
@NullMarked
package dev.typedmx.codegen.guards;

import org.jspecify.annotations.NullMarked;
