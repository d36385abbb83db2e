/**
 * What is behind a {@code Model}: a checked graph bound to its arrays, the variants of it that
 * predict and that train, and the tracing that makes one from Java code.
 */
@NullMarked
package dev.typedmx.internal.api.model;

import org.jspecify.annotations.NullMarked;
