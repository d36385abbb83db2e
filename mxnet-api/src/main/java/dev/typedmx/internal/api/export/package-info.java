/** The one way into a model for the artifacts that export it. */
@NullMarked
package dev.typedmx.internal.api.export;

import org.jspecify.annotations.NullMarked;
