/**
 * Arrays and the scopes that own them.
 *
 * <p>A {@link dev.typedmx.Scope} makes {@link dev.typedmx.NDArray}s, runs operators on them and
 * frees them when it closes. {@link dev.typedmx.Shape}, {@link dev.typedmx.DType}, {@link
 * dev.typedmx.Device} and {@link dev.typedmx.StorageType} describe an array.
 */
@NullMarked
package dev.typedmx;

import org.jspecify.annotations.NullMarked;
