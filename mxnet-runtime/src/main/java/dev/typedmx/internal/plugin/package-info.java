/** Adds users' libraries to the process, and calls the functions of the legacy registry. */
@NullMarked
package dev.typedmx.internal.plugin;

import org.jspecify.annotations.NullMarked;
