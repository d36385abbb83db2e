/** The one decoder of picture files, behind {@code decodeImage}, the datasets and the iterators. */
@NullMarked
package dev.typedmx.internal.api.pictures;

import org.jspecify.annotations.NullMarked;
