/** Runs the examples that the Javadoc of the generated methods shows. */
@NullMarked
package dev.typedmx.api.examples;

import org.jspecify.annotations.NullMarked;
