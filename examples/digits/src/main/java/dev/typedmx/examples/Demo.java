package dev.typedmx.examples;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.nn.Metric;
import dev.typedmx.api.nn.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Trains a network on handwritten digits, exports it, and scores what it loads back. */
public final class Demo {
  static final int TRAINING_ROWS = 1437;

  private Demo() {}

  /**
   * Runs the example.
   *
   * @param args the folder to export to, and a coverage report to sum up first; both may be left
   *     out
   * @throws IOException if a file cannot be read or written
   */
  public static void main(String[] args) throws IOException {
    if (args.length > 1) {
      printGenerated(Path.of(args[1]).normalize());
    }
    Path folder = Files.createDirectories(Path.of(args.length > 0 ? args[0] : "."));
    try (MX mx = MX.open()) {
      long right = Math.round(run(mx, folder) * 360);
      System.out.println("Digits: " + right + " of the last 360 are right.");
    }
  }

  /** Trains on the first rows, and gives the share of the others that the export gets right. */
  static double run(MX mx, Path folder) throws IOException {
    mx.seed(0);
    Dataset<Pair> digits = Digits.load(mx);
    Batchify<NDArray> stack = mx.batchify().stack().build();
    Batchify<Pair> pairs = Batchify.group(stack, stack);
    Dataset<Pair> seen = digits.range(0, TRAINING_ROWS);
    Dataset<Pair> unseen = digits.range(TRAINING_ROWS, digits.size());
    Model trained = Training.fit(mx, mx.loader(seen, pairs).batchSize(32).shuffle(0).build());
    trained.export(folder.resolve("digits"), 0);

    Path symbol = folder.resolve("digits-symbol.json");
    Path parameters = folder.resolve("digits-0000.params");
    System.out.println("Exported " + symbol + " and " + parameters.getFileName());
    Model reloaded = mx.loadModel(symbol, parameters);
    Metric accuracy = Metrics.accuracy();
    for (Pair batch : mx.loader(unseen, pairs).batchSize(32).build()) {
      try (MX work = mx.child()) {
        NDArray scores = reloaded.predict(work, Map.of("data", batch.first())).get(0);
        accuracy.add(work, scores, batch.second());
      }
    }
    return accuracy.value();
  }

  private static void printGenerated(Path coverage) throws IOException {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (String line : Files.readAllLines(coverage)) {
      // The columns are the registry, a name, its entry's own name, and the Java methods.
      String[] row = line.split("\t", -1);
      if (row[1].equals(row[2]) && !row[3].isEmpty()) {
        counts.merge(row[0], 1, Integer::sum);
      }
    }
    System.out.println("Generated from libmxnet (each entry is in " + coverage + "):");
    counts.forEach((registry, count) -> System.out.printf("%7d %s%n", count, registry));
  }
}
