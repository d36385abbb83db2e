/** Makes each method's example from the overrides, and applies its shape rule to the example. */
@NullMarked
package dev.typedmx.codegen.examples;

import org.jspecify.annotations.NullMarked;
