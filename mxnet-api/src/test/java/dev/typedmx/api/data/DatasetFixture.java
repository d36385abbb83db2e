package dev.typedmx.api.data;

import dev.typedmx.NDArray;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.Dataset;

/** Adds the plainest dataset and batchify function. */
abstract class DatasetFixture extends ScopedTest {
  final Batchify<NDArray> stack = LineData.stack(mx);

  Dataset<NDArray> rows(NDArray array) {
    return LineData.rows(mx, array);
  }
}
