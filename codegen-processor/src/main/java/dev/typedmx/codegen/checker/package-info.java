/** The javac plugin that checks shapes, dtypes and scopes. */
@NullMarked
package dev.typedmx.codegen.checker;

import org.jspecify.annotations.NullMarked;
