/**
 * MXNet's packed functions, and the objects that they take and return.
 *
 * <p>{@link dev.typedmx.ffi.PackedFunction} calls a global function by name. An object comes back
 * as an {@link dev.typedmx.ffi.MXObject}, whose class {@link dev.typedmx.ffi.ObjectTypes} chooses
 * by its native type: {@link dev.typedmx.ffi.Adt} is a list, {@link dev.typedmx.ffi.MXMap} a map
 * and {@link dev.typedmx.ffi.MXString} a character sequence. Scopes own objects as they own arrays.
 *
 * <p>MXNet 1.9 has five packed functions, and its objects are all plain {@code MXObject}s.
 */
@NullMarked
package dev.typedmx.ffi;

import org.jspecify.annotations.NullMarked;
