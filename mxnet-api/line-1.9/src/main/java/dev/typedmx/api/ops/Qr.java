package dev.typedmx.api.ops;

import dev.typedmx.NDArray;

/**
 * The factors that {@code np().linalg().qr} finds.
 *
 * @param q the matrices with orthonormal columns
 * @param r the upper triangular matrices
 */
public record Qr(NDArray q, NDArray r) {}
