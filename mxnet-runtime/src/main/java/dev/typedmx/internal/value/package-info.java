/** Layouts, elements, codes and numbers as libmxnet has them, with no call to it. */
@NullMarked
package dev.typedmx.internal.value;

import org.jspecify.annotations.NullMarked;
