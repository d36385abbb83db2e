/**
 * The few checks that the rules of guards cannot say. A rule's {@code check(...)} calls a public
 * method here, which tells whether the call may go on. None of them runs an operator.
 */
@NullMarked
package dev.typedmx.internal.api.guards;

import org.jspecify.annotations.NullMarked;
