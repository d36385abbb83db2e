/**
 * Repairs, in memory, faults of Apache's binary that no order of C API calls avoids: errors that
 * spread to unrelated calls or leak arrays, caches that only grow, a workspace that dangles after a
 * failed allocation, allocations that the kernel grants but cannot honour, and null pointers in two
 * of the layers that oneDNN runs.
 *
 * <p>Each repair puts code in front of one of the library's functions, and enters Java only on a
 * path that an ordinary call does not take. The offsets here hold for one build, which is known by
 * its build ID. Any other build is left as it is.
 */
@NullMarked
package dev.typedmx.internal.repair;

import org.jspecify.annotations.NullMarked;
