/** Writes the model as Java and as reports. Writers decide nothing. */
@NullMarked
package dev.typedmx.codegen.writing;

import org.jspecify.annotations.NullMarked;
