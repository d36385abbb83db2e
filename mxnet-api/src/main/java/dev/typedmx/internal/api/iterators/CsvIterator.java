package dev.typedmx.internal.api.iterators;

import dev.typedmx.DType;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.internal.api.data.Loader;
import dev.typedmx.internal.api.files.CsvDialect;
import dev.typedmx.internal.api.files.CsvRows;
import dev.typedmx.internal.api.iterators.TextPass.Stamp;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Batches from a CSV file, with labels from some of its columns or from a second file. */
public final class CsvIterator {
  private static final List<DType> DTYPES =
      List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64);

  private CsvIterator() {}

  /** A file, and the shape that each row gives. */
  private record Source(Path file, Shape shape, int cells, DType dtype, CsvDialect dialect) {
    CsvRows open() throws IOException {
      return new CsvRows(file, cells, dtype, dialect);
    }
  }

  /** Ends the builder. */
  public static DataLoader<Pair> of(
      Scope scope,
      Path dataCsv,
      Shape dataShape,
      int batchSize,
      @Nullable Path labelCsv,
      @Nullable Shape labelShape,
      DType dtype,
      @Nullable Integer labelColumn,
      @Nullable String delimiter,
      @Nullable Integer skipLines,
      boolean decimalComma)
      throws IOException {
    if (!DTYPES.contains(dtype)) {
      throw new IllegalArgumentException("dtype must be one of " + DTYPES + ", but is " + dtype);
    }
    if (labelCsv != null && labelColumn != null) {
      throw new IllegalArgumentException("Set only one of labelCsv and labelColumn");
    }
    Shape label = labelShape == null || labelShape.equals(Shape.of(1)) ? Shape.of() : labelShape;
    Extent oneRow = new Extent(0, 1, batchSize);
    int dataWidth = oneRow.width("dataShape", dataShape);
    int labelWidth = oneRow.width("labelShape", label);
    int cells = Math.addExact(dataWidth, labelColumn == null ? 0 : labelWidth);
    int firstLabel = labelColumn == null ? cells : firstLabel(labelColumn, cells, dataWidth);
    CsvDialect dialect = new CsvDialect(delimiter, skipLines, decimalComma);
    Source data = new Source(dataCsv, dataShape, cells, dtype, dialect);
    Source labels =
        labelCsv == null ? null : new Source(labelCsv, label, labelWidth, dtype, dialect);

    Extent extent;
    try (CsvRows rows = data.open()) {
      extent = new Extent(0, rows.count(), batchSize);
    }
    extent.width("dataShape", dataShape);
    extent.width("labelShape", label);
    List<Stamp> stamps = new ArrayList<>(List.of(Stamp.of(dataCsv)));
    if (labels != null) {
      try (CsvRows rows = labels.open()) {
        long count = rows.count();
        if (count != extent.rows()) {
          throw rows.fault(
              "the file ends with %s rows, but %s has %s".formatted(count, dataCsv, extent.rows()));
        }
      }
      stamps.add(Stamp.of(labels.file()));
    }
    return new Loader<>(
        scope,
        0,
        0,
        extent::batches,
        () -> new Pass(extent, stamps, data, labels, label, firstLabel));
  }

  private static int firstLabel(int column, int cells, int last) {
    int first = column < 0 ? column + cells : column;
    if (first < 0 || first > last) {
      throw new IllegalArgumentException(
          "labelColumn %s leaves no room for the label in a row of %s cells"
              .formatted(column, cells));
    }
    return first;
  }

  private static final class Pass extends TextPass {
    private final Source data;
    private final @Nullable Source labels;
    private final Shape labelShape;
    private final int firstLabel;
    private @Nullable CsvRows dataRows;
    private @Nullable CsvRows labelRows;

    Pass(
        Extent extent,
        List<Stamp> stamps,
        Source data,
        @Nullable Source labels,
        Shape labelShape,
        int firstLabel) {
      super(extent, stamps);
      this.data = data;
      this.labels = labels;
      this.labelShape = labelShape;
      this.firstLabel = firstLabel;
    }

    @Override
    Function<Scope, Pair> read(int count) throws IOException {
      if (dataRows == null) {
        dataRows = closedAtEnd(data.open());
        labelRows = labels == null ? null : closedAtEnd(labels.open());
      }
      Shape xShape = Extent.batchOf(count, data.shape());
      Shape yShape = Extent.batchOf(count, labelShape);
      Buffer x = CsvRows.allocate(data.dtype(), (int) xShape.size());
      Buffer y = CsvRows.allocate(data.dtype(), (int) yShape.size());
      long afterLabel = firstLabel + labelShape.size();
      for (int row = 0; row < count; row++) {
        if (!dataRows.read(column -> column >= firstLabel && column < afterLabel ? y : x)) {
          throw dataRows.fault(CHANGED);
        }
        if (labelRows != null && !labelRows.read(column -> y)) {
          throw labelRows.fault(CHANGED);
        }
      }
      return mx ->
          new Pair(
              mx.array(x.clear(), xShape, data.dtype()), mx.array(y.clear(), yShape, data.dtype()));
    }
  }
}
