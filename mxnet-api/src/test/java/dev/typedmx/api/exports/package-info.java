/** Runs graphs that Python exported, and compares their results with Python's. */
@NullMarked
package dev.typedmx.api.exports;

import org.jspecify.annotations.NullMarked;
