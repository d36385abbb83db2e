/**
 * What generated code calls: it fills a {@link dev.typedmx.spi.Call} to an {@link
 * dev.typedmx.spi.Operator} and runs it. Nothing here exposes a native address.
 */
@NullMarked
package dev.typedmx.spi;

import org.jspecify.annotations.NullMarked;
