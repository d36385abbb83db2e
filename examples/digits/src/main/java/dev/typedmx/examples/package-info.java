/** Handwritten digits, from a file to a prediction. */
@NullMarked
package dev.typedmx.examples;

import org.jspecify.annotations.NullMarked;
