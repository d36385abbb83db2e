/**
 * What is known of numbers, lists and arrays before a program runs, and arithmetic on that.
 *
 * <p>An extent is a number, arithmetic over names, or unknown. A need is broken only if it is known
 * to be false.
 *
 * <ul>
 *   <li>A name stands for every size from 1 up, and is equal only to itself. So {@code n == d} is
 *       false, and {@code 2 * n // 2 == n} is true.
 *   <li>An order is known only if it holds for every size. So {@code n > 0} is true, and {@code n
 *       >= 3} and {@code n % 2 == 0} are unknown.
 * </ul>
 */
@NullMarked
package dev.typedmx.codegen.shapes;

import org.jspecify.annotations.NullMarked;
