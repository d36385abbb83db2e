package dev.typedmx.internal.api.iterators;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.internal.api.data.Loader;
import dev.typedmx.internal.api.files.LibSvmRows;
import dev.typedmx.internal.api.files.LibSvmRows.Row;
import dev.typedmx.internal.api.iterators.TextPass.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sparse batches from a LibSVM file, with its own labels or the features of a second file. */
public final class LibSvmIterator {
  private LibSvmIterator() {}

  private record Source(Path file, long width) {
    static Source of(Path file, String name, @Nullable Shape shape) {
      if (shape == null || shape.ndim() != 1 || shape.get(0) < 1) {
        throw new IllegalArgumentException(name + " must be one positive extent, but is " + shape);
      }
      return new Source(file, shape.get(0));
    }

    LibSvmRows open() throws IOException {
      return new LibSvmRows(file, width);
    }
  }

  /** Ends the builder. */
  public static DataLoader<Pair> of(
      Scope scope,
      Path dataLibsvm,
      Shape dataShape,
      int batchSize,
      @Nullable Path labelLibsvm,
      @Nullable Shape labelShape,
      int numParts,
      int partIndex)
      throws IOException {
    List<Source> sources = new ArrayList<>(List.of(Source.of(dataLibsvm, "dataShape", dataShape)));
    if (labelLibsvm != null) {
      sources.add(Source.of(labelLibsvm, "labelShape", labelShape));
    } else if (labelShape != null && labelShape.size() != 1) {
      throw new IllegalArgumentException("A label of several values needs labelLibsvm");
    }
    List<Stamp> stamps = new ArrayList<>();
    long total = 0;
    for (Source source : sources) {
      try (LibSvmRows rows = source.open()) {
        long count = rows.count();
        if (total > 0 && count != total) {
          throw rows.fault(
              "the file ends with %s rows, but %s has %s".formatted(count, dataLibsvm, total));
        }
        total = count;
      }
      stamps.add(Stamp.of(source.file()));
    }
    Extent extent = Extent.part(total, numParts, partIndex, batchSize);
    return new Loader<>(scope, 0, 0, extent::batches, () -> new Pass(extent, stamps, sources));
  }

  private static final class Pass extends TextPass {
    private final long start;
    private final List<Source> sources;
    private final List<LibSvmRows> files = new ArrayList<>();

    Pass(Extent extent, List<Stamp> stamps, List<Source> sources) {
      super(extent, stamps);
      this.start = extent.start();
      this.sources = sources;
    }

    @Override
    Function<Scope, Pair> read(int count) throws IOException {
      while (files.size() < sources.size()) {
        LibSvmRows file = closedAtEnd(sources.get(files.size()).open());
        files.add(file);
        for (long skipped = 0; skipped < start; skipped++) {
          file.next();
        }
      }
      List<Row> data = rows(files.get(0), count);
      if (files.size() == 1) {
        double[] labels = data.stream().mapToDouble(Row::label).toArray();
        return mx -> new Pair(matrix(mx, data, sources.get(0)), mx.array(labels, DType.FLOAT32));
      }
      List<Row> labels = rows(files.get(1), count);
      return mx -> new Pair(matrix(mx, data, sources.get(0)), matrix(mx, labels, sources.get(1)));
    }

    private static List<Row> rows(LibSvmRows file, int count) throws IOException {
      List<Row> rows = new ArrayList<>();
      while (rows.size() < count) {
        Row row = file.next();
        if (row == null) {
          throw file.fault(CHANGED);
        }
        rows.add(row);
      }
      return rows;
    }

    private static NDArray matrix(Scope mx, List<Row> rows, Source source) {
      long[] starts = new long[rows.size() + 1];
      for (int i = 0; i < rows.size(); i++) {
        starts[i + 1] = starts[i] + rows.get(i).features().size();
      }
      long[] columns =
          rows.stream().flatMap(r -> r.features().keySet().stream()).mapToLong(c -> c).toArray();
      double[] values =
          rows.stream().flatMap(r -> r.features().values().stream()).mapToDouble(v -> v).toArray();
      return mx.csr(
          mx.array(values, DType.FLOAT32),
          mx.array(columns),
          mx.array(starts),
          Shape.of(rows.size(), source.width()));
    }
  }
}
