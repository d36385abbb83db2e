/** A program as data, which can be run through the typed methods and printed as Java. */
@NullMarked
package dev.typedmx.api.programs.form;

import org.jspecify.annotations.NullMarked;
