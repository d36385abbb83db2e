/**
 * The factories that the builders of file iterators end in. The library's iterators drop cells,
 * repeat rows and crash on a cut line, so a file must be parsed in Java to be trusted; the batches
 * are then made from what was parsed. Only the augmenting of images is left to the library.
 *
 * <p>{@code ImageRecordIter} crashes on a bad image, and cannot be freed in the middle of a pass.
 * So it is given one decoded batch at a time, through a temporary file.
 */
@NullMarked
package dev.typedmx.internal.api.iterators;

import org.jspecify.annotations.NullMarked;
