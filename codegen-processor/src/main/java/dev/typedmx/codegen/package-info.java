/** The processor of {@code @GenerateApi}. Its stages are its subpackages; this one runs them. */
@NullMarked
package dev.typedmx.codegen;

import org.jspecify.annotations.NullMarked;
