/** What is behind the losses, the metrics and the progress line. */
@NullMarked
package dev.typedmx.internal.api.training;

import org.jspecify.annotations.NullMarked;
