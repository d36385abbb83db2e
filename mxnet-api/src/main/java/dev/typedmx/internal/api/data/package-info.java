/**
 * Datasets, batchify functions, samplers and the loader, with the factories that their generated
 * builders end in. Where the library's own would abort or misread, the work is done here in Java.
 *
 * <p>These are the library's own classes, and why each is not used:
 *
 * <ul>
 *   <li>{@code NDArrayDataset} gives views, one at a time. Java copies the rows, straight into a
 *       batch that is only stacked.
 *   <li>In the record and image datasets, a thread reads only the first record file that it meets,
 *       a cut JPEG decodes, and a photo may lie on its side. Java reads, and libvips decodes.
 *   <li>Group, indexed and transformed datasets take only native datasets.
 *   <li>The batchify functions keep an OS thread for each sample, and padding aborts.
 *   <li>The samplers ignore {@code start}, and have no seed of their own.
 *   <li>{@code ThreadedDataLoader} can abort when it is freed.
 * </ul>
 */
@NullMarked
package dev.typedmx.internal.api.data;

import org.jspecify.annotations.NullMarked;
