/** Reads the manual's pages, so that tests can hold their code and their links to the product. */
@NullMarked
package dev.typedmx.api.manual;

import org.jspecify.annotations.NullMarked;
