/**
 * What both processors need of the compiler: an annotation's values, files to read and write, and a
 * place for errors.
 */
@NullMarked
package dev.typedmx.codegen.compiler;

import org.jspecify.annotations.NullMarked;
