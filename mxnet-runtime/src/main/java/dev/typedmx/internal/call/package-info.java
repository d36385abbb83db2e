/** One call: its modes, its route, its arrays' layouts, and where a late failure came from. */
@NullMarked
package dev.typedmx.internal.call;

import org.jspecify.annotations.NullMarked;
