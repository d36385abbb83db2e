/**
 * Layouts, elements and numbers as libmxnet stores and parses them. Nothing here calls the library
 * or holds a handle.
 */
@NullMarked
package dev.typedmx.internal.value;

import org.jspecify.annotations.NullMarked;
