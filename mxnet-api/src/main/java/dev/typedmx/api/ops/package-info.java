/**
 * MXNet's operators: a class for each namespace, with their options classes, enums and result
 * records. Reach the namespaces through {@link dev.typedmx.api.MX}.
 *
 * <p>Required arguments go by position, and options in a lambda at the end. A call runs at once,
 * and the scope that it was made through owns the result.
 */
@NullMarked
package dev.typedmx.api.ops;

import org.jspecify.annotations.NullMarked;
