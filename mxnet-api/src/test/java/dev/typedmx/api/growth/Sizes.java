package dev.typedmx.api.growth;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.model.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Gives a net of 12 convolutions three rounds of images of random sizes, and then images of one
 * size. It prints resident memory after each round, and what an image of the one size costs.
 *
 * <p>Its arguments are {@code calls}, {@code model} or {@code training}; the number of threads; the
 * number of images in a round; and the longest side.
 */
public final class Sizes {
  private static final int LAYERS = 12;

  private final MX mx = MX.open();
  private final String way;
  private final Map<String, NDArray> weights = new HashMap<>();
  private final Model model;

  private Sizes(String way) throws IOException {
    this.way = way;
    Symbol net = new Symbol().variable("relu0");
    for (int i = 1; i <= LAYERS; i++) {
      Shape shape = Shape.of(filters(i), filters(i - 1), 3, 3);
      weights.put("w" + i, mx.np().full(shape, 1.0 / (9 * filters(i - 1))));
      String[] window = {
        "kernel", "(3,3)", "pad", "(1,1)", "num_filter", "" + filters(i), "no_bias", "True"
      };
      net.op("Convolution", "conv" + i, "relu" + (i - 1) + " w" + i, window);
      net.op("Activation", "relu" + i, "conv" + i, "act_type", "relu");
    }
    Path file = Files.writeString(Files.createTempFile("net", ".json"), net.json("relu" + LAYERS));
    model = mx.loadModel(file, weights);
    Files.delete(file);
    if (way.equals("training")) {
      weights.values().forEach(NDArray::attachGrad);
    }
  }

  /** No two layers are alike, so that each has a kernel of its own. */
  private static int filters(int layer) {
    return layer == 0 ? 3 : 8 + layer;
  }

  public static void main(String[] args) throws Exception {
    Sizes sizes = new Sizes(args[0]);
    ExecutorService threads = Executors.newFixedThreadPool(Integer.parseInt(args[1]));
    int longest = Integer.parseInt(args[3]);
    Random random = new Random(1);
    try {
      for (int round = 1; round <= 3; round++) {
        List<Callable<Void>> images = new ArrayList<>();
        for (int i = 0; i < Integer.parseInt(args[2]); i++) {
          int height = random.nextInt(32, longest + 1);
          int width = random.nextInt(32, longest + 1);
          images.add(() -> sizes.see(height, width));
        }
        for (Future<Void> done : threads.invokeAll(images)) {
          done.get();
        }
        System.out.println("MB after round " + round + ": " + Usage.residentMegabytes());
      }
    } finally {
      threads.shutdown();
    }
    sizes.repeat(longest / 2);
  }

  private void repeat(int side) {
    int rounds = Integer.getInteger("repeats", 10);
    for (int i = 0; i < 8; i++) {
      see(side, side);
    }
    long faults = Usage.pageFaults();
    long least = Long.MAX_VALUE;
    for (int i = 0; i < rounds; i++) {
      long start = Usage.nanos();
      see(side, side);
      least = Math.min(least, Usage.nanos() - start);
    }
    System.out.println("page faults at one size: " + (Usage.pageFaults() - faults) / rounds);
    System.out.printf(Locale.ROOT, "microseconds at one size: %d%n", least / 1000);
  }

  private Void see(int height, int width) {
    try (MX step = way.equals("training") ? mx.recording() : mx.child()) {
      NDArray x = step.np().ones(Shape.of(1, 3, height, width));
      if (way.equals("model")) {
        x = model.predict(step, Map.of("relu0", x)).get(0);
      }
      for (int i = 1; i <= LAYERS && !way.equals("model"); i++) {
        NDArray weight = weights.get("w" + i);
        x =
            step.nd()
                .convolution(x, weight, Shape.of(3, 3), filters(i), o -> o.pad(Shape.of(1, 1)));
        x = step.nd().relu(x);
      }
      NDArray greatest = step.np().max(x);
      if (way.equals("training")) {
        step.np().sum(x).backward();
        weights.get("w1").grad().toFloatArray();
      }
      // Each layer averages ones, except near the edge.
      if (Math.abs(greatest.item() - 1) > 1e-3) {
        throw new AssertionError("wrong at " + height + " x " + width + ": " + greatest);
      }
    }
    return null;
  }
}
