/**
 * One call: its modes, its route, the layouts of its arrays, and where a late failure came from.
 */
@NullMarked
package dev.typedmx.internal.call;

import org.jspecify.annotations.NullMarked;
