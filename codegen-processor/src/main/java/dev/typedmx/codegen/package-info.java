/**
 * The annotation processor. Its stages are its subpackages; this one joins them to the compiler.
 */
@NullMarked
package dev.typedmx.codegen;

import org.jspecify.annotations.NullMarked;
