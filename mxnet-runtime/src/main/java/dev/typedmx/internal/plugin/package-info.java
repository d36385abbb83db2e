/** Adds users' libraries of operators and functions to the process. */
@NullMarked
package dev.typedmx.internal.plugin;

import org.jspecify.annotations.NullMarked;
