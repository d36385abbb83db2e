package dev.typedmx.examples.spark;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two executors of one core each, in JVMs of their own. */
final class ClusterTest {
  private static final String TABLE = System.getProperty("digits.table");
  private static final int PARTITIONS = 8;

  private static MX mx;
  private static Model model;
  private static SparkSession spark;
  private static Broadcast<Model> shared;
  private static Dataset<Row> scored;

  /** What an executor holds when a task has scored its rows. */
  private record Holding(long process, int modelIdentity, long handles) implements Serializable {}

  @BeforeAll
  static void start() throws IOException {
    mx = MX.open();
    model = ScoreDigits.load(mx, Path.of(System.getProperty("model.directory")));
    spark =
        SparkSession.builder()
            .master("local-cluster[2, 1, 1024]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config(
                "spark.executor.extraJavaOptions",
                "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dmxnet.library="
                    + System.getProperty("mxnet.library", ""))
            .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
            .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "10min")
            .config("spark.sql.shuffle.partitions", 2)
            .getOrCreate();
    shared = ScoreDigits.broadcast(spark, model);
    Dataset<Row> table = ScoreDigits.read(spark, TABLE).repartition(PARTITIONS);
    scored = Scorer.score(table, "pixels", ScoreDigits.IMAGE, shared);
  }

  @AfterAll
  static void stop() {
    spark.stop();
    mx.close();
  }

  @Test
  void scoresAreThoseOfOneProcess() throws IOException {
    Map<String, float[]> expected = scoresByLine();

    List<Row> rows = scored.collectAsList();

    assertThat(rows.stream().map(ClusterTest::line).sorted().toList())
        .isEqualTo(Files.readAllLines(Path.of(TABLE)).stream().sorted().toList());
    for (Row row : rows) {
      assertThat(expected.get(line(row)))
          .usingTolerance(1e-3)
          .containsExactlyElementsIn(row.<Float>getList(2))
          .inOrder();
    }
  }

  @Test
  void eachExecutorIsAnotherProcessAndLoadsTheModelOnce() {
    List<Holding> holdings = new ArrayList<>(holdings(scored, shared));
    holdings.addAll(holdings(scored, shared));

    Map<Long, List<Holding>> byProcess = holdings.stream().collect(groupingBy(Holding::process));
    assertThat(holdings).hasSize(2 * PARTITIONS);
    assertThat(byProcess).hasSize(2);
    assertThat(byProcess).doesNotContainKey(ProcessHandle.current().pid());
    int weights = model.parameters().size();
    for (List<Holding> seen : byProcess.values()) {
      assertThat(seen.stream().map(Holding::modelIdentity).distinct()).hasSize(1);
      // One load holds a handle for each weight, and a few for compiled graphs; two would double
      // it.
      seen.forEach(
          h -> assertThat(h.handles()).isIn(Range.closedOpen((long) weights, 2L * weights)));
    }
  }

  @Test
  void tallyCountsTheRightAnswers() {
    List<Row> tally = ScoreDigits.tally(scored).collectAsList();

    assertThat(tally.stream().mapToLong(row -> row.getLong(1)).sum()).isEqualTo(1797);
    assertThat(tally.stream().mapToLong(row -> row.getLong(2)).sum()).isAtLeast(1750);
  }

  @Test
  void rowOfTheWrongLengthIsNamed() {
    Dataset<Row> table = spark.range(0, 1, 1, 1).selectExpr("array(1, 2) as pixels");
    Dataset<Row> bad = Scorer.score(table, "pixels", ScoreDigits.IMAGE, shared);

    SparkException failure = assertThrows(SparkException.class, bad::collectAsList);

    assertThat(failure).hasMessageThat().containsMatch("needs 64 numbers in .*1, 2");
  }

  private static List<Holding> holdings(Dataset<Row> scored, Broadcast<Model> shared) {
    return scored
        .javaRDD()
        .mapPartitions(
            rows -> {
              rows.forEachRemaining(row -> {});
              int identity = System.identityHashCode(shared.value());
              long process = ProcessHandle.current().pid();
              return List.of(new Holding(process, identity, MX.liveHandles())).iterator();
            })
        .collect();
  }

  /** The row as the CSV file has it. */
  private static String line(Row row) {
    StringBuilder line = new StringBuilder();
    row.<Double>getList(0).forEach(pixel -> line.append(Math.round(pixel * 16)).append(','));
    return line.append(row.getInt(1)).toString();
  }

  /** The reference: the whole file in one batch, without Spark. */
  private static Map<String, float[]> scoresByLine() throws IOException {
    List<String> lines = Files.readAllLines(Path.of(TABLE));
    float[] pixels = new float[64 * lines.size()];
    for (int i = 0; i < lines.size(); i++) {
      String[] cells = lines.get(i).split(",", -1);
      for (int j = 0; j < 64; j++) {
        pixels[64 * i + j] = Float.parseFloat(cells[j]) / 16;
      }
    }
    NDArray images = mx.array(pixels, Shape.of(lines.size(), 1, 8, 8));
    float[] scores = model.predict(mx, Map.of("data", images)).get(0).toFloatArray();
    Map<String, float[]> byLine = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      byLine.put(lines.get(i), Arrays.copyOfRange(scores, 10 * i, 10 * i + 10));
    }
    return byLine;
  }
}
