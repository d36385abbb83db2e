package dev.typedmx.api.data;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;

/** The plainest datasets and batchify function, as this line makes them. */
final class LineData {
  private LineData() {}

  static Batchify<NDArray> stack(MX mx) {
    return mx.batchify().stack().build();
  }

  static Dataset<NDArray> rows(MX mx, NDArray array) {
    return mx.datasets().ndArray(array).build();
  }

  static Dataset<NDArray> records(MX mx, Path rec, Path idx) throws IOException {
    return mx.datasets().recordFile(rec, idx).build();
  }

  static Dataset<Pair> images(MX mx, Path rec, Path idx) throws IOException {
    return mx.datasets().imageRecordFile(rec, idx).build();
  }

  /** The same items, such that the scope frees the graph of a later map. */
  static Dataset<NDArray> scoped(MX mx, Dataset<NDArray> items) {
    return mx.datasets().indexed(items, LongStream.range(0, items.size()).toArray()).build();
  }
}
