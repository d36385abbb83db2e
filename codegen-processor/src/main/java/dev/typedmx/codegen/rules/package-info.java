/**
 * A method's shape rule, as the generated API carries it, applied to what is known of a call.
 *
 * <p>A compiler plugin can read annotations from a jar, but no resources. So the generator writes
 * each method's rule into a {@code @ShapeRule} on it, and each operator's on its constant. The
 * checker parses only those of the methods that a program calls.
 *
 * <p>The library has no one way with empty arrays. If an input is known to be empty, only the
 * guards apply, and the result is unknown.
 */
@NullMarked
package dev.typedmx.codegen.rules;

import org.jspecify.annotations.NullMarked;
