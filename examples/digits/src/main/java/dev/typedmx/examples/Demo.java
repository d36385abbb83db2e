package dev.typedmx.examples;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints what the build generated, then classifies digits with it. */
public final class Demo {
  private static final int TRAINING_ROWS = 1437;
  private static final int BATCH_SIZE = 64;

  private Demo() {}

  /** Runs the example; the one argument, which may be left out, is the coverage report. */
  public static void main(String[] args) throws IOException {
    if (args.length > 0) {
      printGenerated(Path.of(args[0]).normalize());
    }
    try (MX mx = MX.open()) {
      System.out.println("Digits: " + classify(mx) + " of the last 360 are right.");
    }
  }

  /** Fits a classifier to the first rows, and counts how many of the others it gets right. */
  static long classify(MX mx) throws IOException {
    mx.seed(0);
    Dataset<Pair> digits = Digits.load(mx);
    Batchify<NDArray> stack = mx.batchify().stack().build();
    Batchify<Pair> both = Batchify.group(stack, stack);

    Pair training = batch(mx, digits.range(0, TRAINING_ROWS), both);
    Classifier classifier = Classifier.fit(mx, training.first(), training.second());

    long right = 0;
    for (long from = TRAINING_ROWS; from < digits.size(); from += BATCH_SIZE) {
      try (MX step = mx.child()) {
        Pair batch =
            batch(step, digits.range(from, Math.min(from + BATCH_SIZE, digits.size())), both);
        NDArray predicted = classifier.predict(step, batch.first());
        right += (long) step.np().sum(step.np().equal(predicted, batch.second())).item();
        if (from == TRAINING_ROWS) {
          System.out.println("Predicted: " + step.get(predicted, Index.range(0, 20)));
          System.out.println("Labels:    " + step.get(batch.second(), Index.range(0, 20)));
        }
      }
    }
    return right;
  }

  private static Pair batch(MX mx, Dataset<Pair> rows, Batchify<Pair> batchify) {
    List<Pair> samples = new ArrayList<>();
    rows.items(mx).forEach(samples::add);
    return batchify.apply(mx, samples);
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
