package dev.typedmx.examples.spark;

import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Runs a model of one input over a table's partitions, a batch of rows at a time. */
final class Scorer implements MapPartitionsFunction<Row, Row> {
  private static final long serialVersionUID = 1;
  private static final int BATCH_SIZE = 128;

  // A task carries only this reference. An executor reads the model once, for all its tasks.
  private final Broadcast<Model> model;
  private final int column;
  private final long[] rowShape;

  private Scorer(Broadcast<Model> model, int column, long[] rowShape) {
    this.model = model;
    this.column = column;
    this.rowShape = rowShape;
  }

  /**
   * The table with one more column, {@code scores}, which holds the model's first output.
   *
   * @param column the name of a column whose cells are arrays of numbers
   * @param rowShape the shape that the model gives one such cell
   */
  static Dataset<Row> score(
      Dataset<Row> table, String column, Shape rowShape, Broadcast<Model> model) {
    Scorer scorer = new Scorer(model, table.schema().fieldIndex(column), rowShape.toArray());
    StructType schema = table.schema().add("scores", createArrayType(FloatType, false), false);
    return table.mapPartitions(scorer, Encoders.row(schema));
  }

  /** Lazy, so a partition need not fit in memory. */
  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    return new Iterator<>() {
      private Iterator<Row> scored = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        return scored.hasNext() || rows.hasNext();
      }

      @Override
      public Row next() {
        if (!scored.hasNext()) {
          List<Row> batch = new ArrayList<>();
          do {
            batch.add(rows.next());
          } while (batch.size() < BATCH_SIZE && rows.hasNext());
          scored = scoreBatch(batch).iterator();
        }
        return scored.next();
      }
    };
  }

  private List<Row> scoreBatch(List<Row> batch) {
    float[] scores = predict(batch);
    int width = scores.length / batch.size();
    List<Row> scored = new ArrayList<>();
    for (Row row : batch) {
      float[] own = Arrays.copyOfRange(scores, scored.size() * width, (scored.size() + 1) * width);
      Object[] cells = new Object[row.size() + 1];
      Arrays.setAll(cells, i -> i < row.size() ? row.get(i) : own);
      scored.add(RowFactory.create(cells));
    }
    return scored;
  }

  private float[] predict(List<Row> batch) {
    int width = Math.toIntExact(Shape.of(rowShape).size());
    FloatBuffer values = FloatBuffer.allocate(batch.size() * width);
    for (Row row : batch) {
      List<Number> cell = row.isNullAt(column) ? List.of() : row.getList(column);
      if (cell.size() != width || cell.contains(null)) {
        throw new IllegalArgumentException("The model needs " + width + " numbers in " + row);
      }
      cell.forEach(number -> values.put(number.floatValue()));
    }
    long[] shape =
        LongStream.concat(LongStream.of(batch.size()), Arrays.stream(rowShape)).toArray();
    // The scope frees this batch's arrays. The model is not its own, so that stays loaded.
    try (MX mx = MX.open()) {
      Model net = model.value();
      NDArray input = mx.array(values.array(), Shape.of(shape));
      return net.predict(mx, Map.of(net.inputNames().get(0), input)).get(0).toFloatArray();
    }
  }
}
