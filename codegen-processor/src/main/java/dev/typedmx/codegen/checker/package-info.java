/**
 * The javac plugin that checks shapes, dtypes and scopes.
 *
 * <p>What it cannot follow is unknown, and fits everything. For each kind of thing:
 *
 * <ul>
 *   <li>Variables. Followed: Locals; constants and their arithmetic; final fields that the same
 *       top-level class sets. Unknown: Other fields; what a method without {@code @Shaped} takes or
 *       returns.
 *   <li>Values. Followed: {@code Shape.of}, {@code shape()}, {@code dtype()}, {@code Index}, {@code
 *       List.of}, {@code Pair}, named results, the setters in a lambda of options, and Java arrays
 *       that nothing changes. Unknown: Collections that can change; the elements of an {@code
 *       NDArray}.
 *   <li>Calls. Followed: Each method with a rule, your own operators too; {@code array}, {@code
 *       get}, {@code set}, {@code item} and {@code decodeImage}. Unknown: {@code invoke}, and the
 *       types of a {@code Model}.
 *   <li>Training. Followed: Layers that {@code Nn} makes, losses, and metrics of one batch. Not
 *       followed: What a layer of your own or a model gives.
 *   <li>Pipelines. Followed: Items from a dataset or an iterator, through {@code map}, a batchify
 *       function and a loader. Unknown: The size of a batch, unless the last one cannot be smaller.
 *   <li>Paths. Followed: What all branches, passes of a loop and handlers agree on; and a loop's
 *       first two passes, where they surely run. Unknown: Whatever differs between paths.
 *   <li>Owners. Followed: The scope of each new array. Unknown: An array that was adopted, stored
 *       in a field or handed to other code.
 * </ul>
 *
 * <p>A call is left alone where constants make it unreachable, or where a test such as {@code
 * isSquare(x)} may. So it is where a failure is expected: in a lambda without parameters for a
 * method such as {@code assertThrows}, and in a {@code try} that catches the failure. A {@code
 * catch (Exception e)} counts, unless it ends in {@code throw}.
 *
 * <p>A scope that a method is given is taken not to be recording already.
 */
@NullMarked
package dev.typedmx.codegen.checker;

import org.jspecify.annotations.NullMarked;
