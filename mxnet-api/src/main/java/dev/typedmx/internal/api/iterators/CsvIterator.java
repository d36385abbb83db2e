package dev.typedmx.internal.api.iterators;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.typedmx.DType;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.internal.api.data.Loader;
import dev.typedmx.internal.api.files.ClassNames;
import dev.typedmx.internal.api.files.CsvColumns;
import dev.typedmx.internal.api.files.CsvDialect;
import dev.typedmx.internal.api.files.CsvFile;
import dev.typedmx.internal.api.files.CsvRows;
import dev.typedmx.internal.api.files.CsvValues;
import dev.typedmx.internal.api.iterators.TextPass.Stamp;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Batches from a CSV file, with labels from some of its columns or from a second file. */
public final class CsvIterator {
  private CsvIterator() {}

  /** What a pass reads, and the shapes of one sample and one label. */
  private record Plan(
      CsvFile data,
      @Nullable CsvFile labels,
      CsvValues values,
      Shape dataShape,
      Shape labelShape) {}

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
      @Nullable String labelName,
      @Nullable List<String> columns,
      @Nullable List<String> classes,
      @Nullable Double missing,
      @Nullable Charset charset,
      @Nullable String delimiter,
      @Nullable Integer skipLines,
      boolean decimalComma)
      throws IOException {
    long labelSources =
        Stream.of(labelCsv, labelColumn, labelName).filter(Objects::nonNull).count();
    if (labelSources > 1) {
      throw new IllegalArgumentException(
          "Set only one of labelCsv and labelColumn, and in one way");
    }
    if (labelSources == 0 && classes != null) {
      throw new IllegalArgumentException("classes needs labelColumn or labelCsv");
    }
    Shape label = labelShape == null || labelShape.equals(Shape.of(1)) ? Shape.of() : labelShape;
    Extent oneRow = new Extent(0, 1, batchSize);
    int labelWidth = oneRow.width("labelShape", label);
    CsvColumns wanted =
        new CsvColumns(
            oneRow.width("dataShape", dataShape),
            columns,
            labelColumn == null && labelName == null ? 0 : labelWidth,
            labelName,
            requireNonNullElse(labelColumn, 0));
    CsvValues values =
        new CsvValues(dtype, missing, classes == null ? null : new ClassNames(classes));
    CsvDialect dialect =
        new CsvDialect(delimiter, skipLines, decimalComma, requireNonNullElse(charset, UTF_8));

    CsvFile data = new CsvFile(dataCsv, dialect, wanted, values);
    Extent extent;
    try (CsvRows rows = data.open()) {
      extent = new Extent(0, rows.count(), batchSize);
    }
    extent.width("dataShape", dataShape);
    extent.width("labelShape", label);
    List<Stamp> stamps = new ArrayList<>(List.of(Stamp.of(dataCsv)));
    CsvFile labels = null;
    if (labelCsv != null) {
      labels = new CsvFile(labelCsv, dialect, new CsvColumns(0, null, labelWidth, null, 0), values);
      checkLength(labels, extent.rows(), dataCsv);
      stamps.add(Stamp.of(labelCsv));
    }
    Plan plan = new Plan(data, labels, values, dataShape, label);
    return new Loader<>(scope, 0, 0, extent::batches, () -> new Pass(extent, stamps, plan));
  }

  private static void checkLength(CsvFile labels, long length, Path data) throws IOException {
    try (CsvRows rows = labels.open()) {
      long count = rows.count();
      if (count != length) {
        String hint = ". If a header of numbers was taken for a row, set the option skipLines";
        throw rows.fault(
            "the file ends with %s rows, but %s has %s%s"
                .formatted(count, data, length, Math.abs(count - length) == 1 ? hint : ""));
      }
    }
  }

  private static final class Pass extends TextPass {
    private final Plan plan;
    private @Nullable CsvRows dataRows;
    private @Nullable CsvRows labelRows;

    Pass(Extent extent, List<Stamp> stamps, Plan plan) {
      super(extent, stamps);
      this.plan = plan;
    }

    @Override
    Function<Scope, Pair> read(int count) throws IOException {
      if (dataRows == null) {
        dataRows = closedAtEnd(plan.data().open());
        labelRows = plan.labels() == null ? null : closedAtEnd(plan.labels().open());
      }
      Shape xShape = Extent.batchOf(count, plan.dataShape());
      Shape yShape = Extent.batchOf(count, plan.labelShape());
      Buffer x = plan.values().allocate((int) xShape.size());
      Buffer y = plan.values().allocate((int) yShape.size());
      for (int row = 0; row < count; row++) {
        if (!dataRows.read(x, y)) {
          throw dataRows.fault(CHANGED);
        }
        if (labelRows != null && !labelRows.read(null, y)) {
          throw labelRows.fault(CHANGED);
        }
      }
      DType dtype = plan.values().dtype();
      return mx -> new Pair(mx.array(x.clear(), xShape, dtype), mx.array(y.clear(), yShape, dtype));
    }
  }
}
