package dev.typedmx;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * Three arrays.
 *
 * @param first the first array
 * @param second the second array
 * @param third the third array
 */
public record Triple(NDArray first, NDArray second, NDArray third) implements Item {
  /**
   * Groups three arrays, with no change of owner.
   *
   * @param first the first array
   * @param second the second array
   * @param third the third array
   */
  public Triple {
    requireNonNull(first, "first");
    requireNonNull(second, "second");
    requireNonNull(third, "third");
  }

  @Override
  public List<NDArray> arrays() {
    return List.of(first, second, third);
  }
}
