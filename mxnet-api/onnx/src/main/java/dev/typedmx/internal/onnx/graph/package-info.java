/** Builds an ONNX graph, and writes it. It knows nothing of MXNet's operators. */
@NullMarked
package dev.typedmx.internal.onnx.graph;

import org.jspecify.annotations.NullMarked;
