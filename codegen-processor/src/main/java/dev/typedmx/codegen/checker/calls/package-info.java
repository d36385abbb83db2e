/** What each call needs, and what it gives. */
@NullMarked
package dev.typedmx.codegen.checker.calls;

import org.jspecify.annotations.NullMarked;
