/** The API to write, as immutable records. Everything is decided; nothing here is Java syntax. */
@NullMarked
package dev.typedmx.codegen.model;

import org.jspecify.annotations.NullMarked;
