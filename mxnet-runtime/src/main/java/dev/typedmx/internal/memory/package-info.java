/** Native handles, each freed once: by its owner or the collector, when no call has it pinned. */
@NullMarked
package dev.typedmx.internal.memory;

import org.jspecify.annotations.NullMarked;
