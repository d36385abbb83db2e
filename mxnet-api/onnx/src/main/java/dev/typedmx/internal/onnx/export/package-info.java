/** Walks a model's graph, and finds each node's translation in the tables. */
@NullMarked
package dev.typedmx.internal.onnx.export;

import org.jspecify.annotations.NullMarked;
