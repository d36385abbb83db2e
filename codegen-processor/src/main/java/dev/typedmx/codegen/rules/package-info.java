/** A method's shape rule, as the generated API carries it, applied to what is known of a call. */
@NullMarked
package dev.typedmx.codegen.rules;

import org.jspecify.annotations.NullMarked;
