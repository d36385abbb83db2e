package dev.typedmx.api.ops;

import dev.typedmx.NDArray;

/**
 * What {@code np().linalg().lstsq} finds.
 *
 * @param x the solution
 * @param residuals each column's sum of squared errors; empty unless the matrix is tall and of full
 *     rank
 * @param rank the matrix's rank
 * @param s its singular values
 */
public record Lstsq(NDArray x, NDArray residuals, NDArray rank, NDArray s) {}
