/**
 * Asks the library what it has registered: for the dumper, and for the checks on graphs and on
 * users' libraries.
 */
@NullMarked
package dev.typedmx.internal.registry;

import org.jspecify.annotations.NullMarked;
