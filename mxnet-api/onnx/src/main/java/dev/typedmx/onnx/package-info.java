/** Writes models for other runtimes to serve: see {@link dev.typedmx.onnx.Onnx}. */
@NullMarked
package dev.typedmx.onnx;

import org.jspecify.annotations.NullMarked;
