/** The translators that the tables name. Each is a static method that takes a Call. */
@NullMarked
package dev.typedmx.internal.onnx.operators;

import org.jspecify.annotations.NullMarked;
