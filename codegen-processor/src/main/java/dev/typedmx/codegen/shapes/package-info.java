/** What is known of numbers, lists and arrays before a program runs, and arithmetic on that. */
@NullMarked
package dev.typedmx.codegen.shapes;

import org.jspecify.annotations.NullMarked;
