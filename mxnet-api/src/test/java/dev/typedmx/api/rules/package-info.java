/**
 * Holds the shape rules to what the library really does.
 *
 * <p>A result that a rule tells must be the real one, and a rule may object only to a call that
 * fails. Each call that returns is also judged with some of its dtypes, extents, axes and options
 * forgotten.
 *
 * <p>These tests make the calls:
 *
 * <ul>
 *   <li>{@code ShapeRulesTest}: Every recorded call, by name and by each typed method. It also
 *       holds the share of methods with a rule to 95%.
 *   <li>{@code NumpyRulesTest}: NumPy's recorded calls, and each again with a changed shape, dtype
 *       or number. {@code -Dtypedmx.seed} and {@code -Dtypedmx.rounds} draw others.
 *   <li>{@code SamplerRulesTest}: The composite samplers, with drawn arguments
 *   <li>{@code LastAxisTest}: Calls that take away an array's last axis
 *   <li>The sweep: Every call that it makes by name or by a typed method. A fault of a rule makes
 *       its exit status 1. {@code FatalCallsTest} runs a slice.
 * </ul>
 */
@NullMarked
package dev.typedmx.api.rules;

import org.jspecify.annotations.NullMarked;
