/**
 * Datasets, batchify functions, samplers and the loader, with the factories that their generated
 * builders end in. Where the library's own would abort or misread, the work is done here in Java.
 */
@NullMarked
package dev.typedmx.internal.api.data;

import org.jspecify.annotations.NullMarked;
