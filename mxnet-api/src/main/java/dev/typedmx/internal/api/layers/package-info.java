/** The layers of neural networks that the library's own kernels get wrong. */
@NullMarked
package dev.typedmx.internal.api.layers;

import org.jspecify.annotations.NullMarked;
