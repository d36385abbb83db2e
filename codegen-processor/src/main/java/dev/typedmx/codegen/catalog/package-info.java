/** Gives each method its topic and remarks, and says which of several like methods to use. */
@NullMarked
package dev.typedmx.codegen.catalog;

import org.jspecify.annotations.NullMarked;
