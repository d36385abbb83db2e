/** Runs a program in each of the ways that a user can, and has the oracles judge the results. */
@NullMarked
package dev.typedmx.api.programs.route;

import org.jspecify.annotations.NullMarked;
