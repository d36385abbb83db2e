/** Runs one JMH benchmark in rounds, each when the driver says that it is this process's turn. */
@NullMarked
package dev.typedmx.benchmarks;

import org.jspecify.annotations.NullMarked;
