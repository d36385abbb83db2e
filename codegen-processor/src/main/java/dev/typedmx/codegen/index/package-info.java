/**
 * The index of an API's methods by native, Python and Java name: a page for the Javadoc site, and a
 * table for look-ups at run time.
 */
@NullMarked
package dev.typedmx.codegen.index;

import org.jspecify.annotations.NullMarked;
