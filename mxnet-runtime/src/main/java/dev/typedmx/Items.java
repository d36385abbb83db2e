package dev.typedmx;

import java.util.List;

/**
 * Any number of arrays.
 *
 * @param arrays the arrays, in order
 */
public record Items(List<NDArray> arrays) implements Item {
  /**
   * Groups arrays, with no change of owner.
   *
   * @param arrays the arrays, in order; the list is copied
   */
  public Items {
    arrays = List.copyOf(arrays);
  }

  /**
   * {@return one of the arrays}
   *
   * @param index its position, from 0
   */
  public NDArray get(int index) {
    return arrays.get(index);
  }

  /** {@return the number of arrays} */
  public int size() {
    return arrays.size();
  }
}
