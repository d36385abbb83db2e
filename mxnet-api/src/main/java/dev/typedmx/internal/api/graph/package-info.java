/**
 * Symbol graphs as immutable Java objects: read from the JSON of any release, brought up to date,
 * checked and written again. The library is only ever given text that was written here.
 */
@NullMarked
package dev.typedmx.internal.api.graph;

import org.jspecify.annotations.NullMarked;
