/**
 * Files of arrays: MXNet's {@code .params}, NumPy's {@code .npy} and {@code .npz}, and safetensors.
 *
 * <p>A reader first checks a file's whole structure against its size, and lists what it stores.
 * Only then is memory taken, and the elements copied into it in small pieces. The library's own
 * code is not used: it trusts the counts in a file, misreads some silently, and depends on the
 * shape mode.
 */
@NullMarked
package dev.typedmx.internal.api.arrays;

import org.jspecify.annotations.NullMarked;
