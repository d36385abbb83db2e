/** What the checker knows of one Java value. */
@NullMarked
package dev.typedmx.codegen.checker.facts;

import org.jspecify.annotations.NullMarked;
