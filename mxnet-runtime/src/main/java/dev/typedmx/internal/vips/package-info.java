/**
 * Reads picture files with libvips, which is loaded at its first use and knows nothing of MXNet.
 */
@NullMarked
package dev.typedmx.internal.vips;

import org.jspecify.annotations.NullMarked;
