/** Turns the library's descriptions, which were written for Python, into Java's words. */
@NullMarked
package dev.typedmx.codegen.prose;

import org.jspecify.annotations.NullMarked;
