package dev.typedmx.api.data;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.io.ImageRecord;
import dev.typedmx.api.io.RecordFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** The plainest datasets and batchify function, made as the manual advises for this line. */
final class LineData {
  private LineData() {}

  static Batchify<NDArray> stack(MX mx) {
    return (m, samples) -> m.np().stack(samples);
  }

  static Dataset<NDArray> rows(MX mx, NDArray array) {
    return Dataset.of(array.shape().get(0), (m, i) -> m.get(array, Index.at(i)));
  }

  static Dataset<NDArray> records(MX mx, Path rec, Path idx) throws IOException {
    RecordFile file = RecordFile.open(rec, idx);
    return Dataset.of(
        file.size(),
        (m, i) -> {
          byte[] bytes = file.read((int) i);
          return m.fromRawBytes(ByteBuffer.wrap(bytes), Shape.of(bytes.length), DType.UINT8);
        });
  }

  static Dataset<Pair> images(MX mx, Path rec, Path idx) throws IOException {
    RecordFile file = RecordFile.open(rec, idx);
    return Dataset.of(
        file.size(),
        (m, i) -> {
          ImageRecord record = file.readImage((int) i);
          return new Pair(m.decodeImage(record.image()), m.array(record.labels(), Shape.of()));
        });
  }

  /** The same items. Here a map makes no graph for the scope to free. */
  static Dataset<NDArray> scoped(MX mx, Dataset<NDArray> items) {
    return items;
  }
}
