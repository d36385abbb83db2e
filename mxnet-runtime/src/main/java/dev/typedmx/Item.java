package dev.typedmx;

import java.util.List;

/** One array or a fixed group of them: a sample of a dataset, or a batch of samples. */
public sealed interface Item permits NDArray, Pair, Triple, Items {
  /** {@return the item's arrays in order, as an unmodifiable list} */
  List<NDArray> arrays();
}
