/** ONNX Runtime's side of each comparison. */
@NullMarked
package dev.typedmx.benchmarks.ort;

import org.jspecify.annotations.NullMarked;
