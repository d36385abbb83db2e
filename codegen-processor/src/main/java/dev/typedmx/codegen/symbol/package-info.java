/**
 * The processor of {@code @GenerateModel}. It reads an exported graph, finds its inputs, names them
 * and its outputs, and writes one class.
 */
@NullMarked
package dev.typedmx.codegen.symbol;

import org.jspecify.annotations.NullMarked;
