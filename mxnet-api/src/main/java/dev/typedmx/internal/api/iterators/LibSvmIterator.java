package dev.typedmx.internal.api.iterators;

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
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sparse batches from a LibSVM file, with its own labels or the features of a second file. */
public final class LibSvmIterator {
  private LibSvmIterator() {}

  private record Source(Path file, long width, int firstIndex, boolean weightsKnown) {
    LibSvmRows open() throws IOException {
      return new LibSvmRows(file, width, firstIndex, weightsKnown);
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
      int partIndex,
      int firstIndex,
      @Nullable Boolean weights)
      throws IOException {
    if (firstIndex != 0 && firstIndex != 1) {
      throw new IllegalArgumentException("firstIndex must be 0 or 1, but is " + firstIndex);
    }
    boolean weighted = Boolean.TRUE.equals(weights);
    List<Source> sources = new ArrayList<>();
    sources.add(new Source(dataLibsvm, width("dataShape", dataShape), firstIndex, weights != null));
    if (labelLibsvm != null) {
      if (weighted) {
        throw new IllegalArgumentException("Set only one of labelLibsvm and weights");
      }
      sources.add(
          new Source(labelLibsvm, width("labelShape", labelShape), firstIndex, weights != null));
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
    return new Loader<>(
        scope, 0, 0, extent::batches, () -> new Pass(extent, stamps, sources, weighted));
  }

  private static long width(String name, @Nullable Shape shape) {
    if (shape == null || shape.ndim() != 1 || shape.get(0) < 1) {
      throw new IllegalArgumentException(name + " must be one positive extent, but is " + shape);
    }
    return shape.get(0);
  }

  private static final class Pass extends TextPass {
    private final long start;
    private final List<Source> sources;
    private final boolean weighted;
    private final List<LibSvmRows> files = new ArrayList<>();

    Pass(Extent extent, List<Stamp> stamps, List<Source> sources, boolean weighted) {
      super(extent, stamps);
      this.start = extent.start();
      this.sources = sources;
      this.weighted = weighted;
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
        return mx -> new Pair(matrix(mx, data, sources.get(0)), labels(mx, data));
      }
      List<Row> labels = rows(files.get(1), count);
      return mx -> new Pair(matrix(mx, data, sources.get(0)), matrix(mx, labels, sources.get(1)));
    }

    private NDArray labels(Scope mx, List<Row> rows) {
      Shape shape = weighted ? Shape.of(rows.size(), 2) : Shape.of(rows.size());
      FloatBuffer labels = FloatBuffer.allocate((int) shape.size());
      for (Row row : rows) {
        labels.put(row.label());
        if (weighted) {
          labels.put(row.weight());
        }
      }
      return mx.array(labels.array(), shape);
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
        starts[i + 1] = starts[i] + rows.get(i).columns().length;
      }
      LongBuffer columns = LongBuffer.allocate(Math.toIntExact(starts[rows.size()]));
      FloatBuffer values = FloatBuffer.allocate(columns.capacity());
      for (Row row : rows) {
        columns.put(row.columns());
        values.put(row.values());
      }
      return mx.csr(
          mx.array(values.array()),
          mx.array(columns.array()),
          mx.array(starts),
          Shape.of(rows.size(), source.width()));
    }
  }
}
