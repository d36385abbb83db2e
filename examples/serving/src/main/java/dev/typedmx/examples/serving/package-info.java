/** Serves an exported image classifier over HTTP, through a class generated from its graph. */
@NullMarked
package dev.typedmx.examples.serving;

import org.jspecify.annotations.NullMarked;
