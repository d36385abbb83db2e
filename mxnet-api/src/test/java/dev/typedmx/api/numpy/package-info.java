/**
 * Compares {@code np()} with the answers of real NumPy, which {@code src/test/numpy/record.py}
 * records.
 */
@NullMarked
package dev.typedmx.api.numpy;

import org.jspecify.annotations.NullMarked;
