/** Finds which layers of a model can compute in a lower precision, by measuring it on samples. */
@NullMarked
package dev.typedmx.internal.api.precision;

import org.jspecify.annotations.NullMarked;
