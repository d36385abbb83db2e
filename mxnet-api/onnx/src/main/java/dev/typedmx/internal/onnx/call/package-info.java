/** One node of a model, as its translation sees it. */
@NullMarked
package dev.typedmx.internal.onnx.call;

import org.jspecify.annotations.NullMarked;
