package dev.typedmx.examples.spark;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;

import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Classifies a table of digits on Spark, and prints how many of each it read rightly. */
public final class ScoreDigits {
  static final Shape IMAGE = Shape.of(1, 8, 8);

  private ScoreDigits() {}

  /**
   * Runs the job on the master that {@code spark.master} names.
   *
   * @param args the folder of the exported model, on the driver, and the table as CSV
   * @throws IOException if the model cannot be read
   */
  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      System.err.println("Usage: ScoreDigits MODEL_FOLDER DIGITS_CSV");
      System.exit(2);
    }
    try (MX mx = MX.open();
        SparkSession spark = SparkSession.builder().appName("digits").getOrCreate()) {
      Broadcast<Model> model = broadcast(spark, load(mx, Path.of(args[0])));
      tally(Scorer.score(read(spark, args[1]), "pixels", IMAGE, model)).show();
    }
  }

  static Model load(MX mx, Path folder) throws IOException {
    return mx.loadModel(folder.resolve("digits-symbol.json"), folder.resolve("digits-0000.params"));
  }

  /** The driver keeps the model open while the job runs, since a local task uses this very one. */
  static Broadcast<Model> broadcast(SparkSession spark, Model model) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(model);
  }

  /** Rows of 64 levels up to 16 and a label become {@code pixels}, up to 1, and {@code label}. */
  static Dataset<Row> read(SparkSession spark, String csv) {
    StructType schema = new StructType();
    Column[] pixels = new Column[(int) IMAGE.size()];
    for (int i = 0; i < pixels.length; i++) {
      schema = schema.add("p" + i, FloatType);
      pixels[i] = col("p" + i).divide(16);
    }
    return spark
        .read()
        .schema(schema.add("label", IntegerType))
        .option("mode", "FAILFAST")
        .csv(csv)
        .select(array(pixels).as("pixels"), col("label"));
  }

  /** For each label, its number of rows, and of rows whose highest score is the label's. */
  static Dataset<Row> tally(Dataset<Row> scored) {
    return scored
        .groupBy("label")
        .agg(
            expr("count(*)").as("rows"),
            expr("count_if(array_position(scores, array_max(scores)) - 1 = label)").as("right"))
        .orderBy("label");
  }
}
