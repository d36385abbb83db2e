package dev.typedmx.api.data;

import dev.typedmx.NDArray;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.Dataset;

/** Adds the plainest dataset and batchify function, which only MXNet 2.0 has. */
abstract class DatasetFixture extends ScopedTest {
  final Batchify<NDArray> stack = mx.batchify().stack().build();

  Dataset<NDArray> rows(NDArray array) {
    return mx.datasets().ndArray(array).build();
  }
}
