/**
 * Symbol graphs as immutable Java objects, read from the JSON of any release. {@code mx.loadModel}
 * and {@code @GenerateModel} both read through this, so it is pure Java.
 */
@NullMarked
package dev.typedmx.internal.symbol;

import org.jspecify.annotations.NullMarked;
