/** Scores a table on Spark's executors, each of which loads a broadcast model once. */
@NullMarked
package dev.typedmx.examples.spark;

import org.jspecify.annotations.NullMarked;
