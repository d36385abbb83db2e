package dev.typedmx;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * Two arrays, such as an image and its label.
 *
 * @param first the first array
 * @param second the second array
 */
public record Pair(NDArray first, NDArray second) implements Item {
  /**
   * Groups two arrays, with no change of owner.
   *
   * @param first the first array
   * @param second the second array
   */
  public Pair {
    requireNonNull(first, "first");
    requireNonNull(second, "second");
  }

  @Override
  public List<NDArray> arrays() {
    return List.of(first, second);
  }
}
