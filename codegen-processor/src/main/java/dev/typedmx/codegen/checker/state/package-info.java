/** What the checker knows at one point of a method, and what it has found. */
@NullMarked
package dev.typedmx.codegen.checker.state;

import org.jspecify.annotations.NullMarked;
