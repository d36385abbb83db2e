/**
 * The JSON of the safetensors format: a file's header, and the index of a sharded checkpoint. The
 * package {@code arrays} moves the elements.
 */
@NullMarked
package dev.typedmx.internal.api.safetensors;

import org.jspecify.annotations.NullMarked;
