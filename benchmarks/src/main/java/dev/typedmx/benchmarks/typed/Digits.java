package dev.typedmx.benchmarks.typed;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.nn.Layer;
import dev.typedmx.api.nn.Losses;
import dev.typedmx.api.nn.Nn;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.io.IOException;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** An epoch of the digits example's training, from the weights that Gluon starts with. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init") // JMH calls the setup first.
public class Digits {
  private final MX mx = MX.open();
  private Map<String, NDArray> start;
  private Layer net;
  private Layer compiled;
  private Optimizer adam;
  private DataLoader<Pair> batches;

  @Setup
  public void prepare() throws IOException {
    Nn nn = mx.nn();
    net =
        nn.sequence(
            nn.conv2d(1, 16, 3, o -> o.padding(1).activation(nn.relu())),
            nn.conv2d(16, 32, 3, o -> o.padding(1).activation(nn.relu())),
            nn.maxPool2d(2),
            nn.dense(32 * 4 * 4, 64, o -> o.activation(nn.relu())),
            nn.dense(64, 10));
    start = mx.load(Inputs.file("digits.params"));
    net.load(start);
    compiled = nn.model(net.toModel(mx, mx.np().zeros(Shape.of(1, 1, 8, 8))));
    adam = Optimizer.adam(mx, net.parameters(), 0.003);
    Dataset<Pair> rows = Dataset.zip(column("images.npy"), column("labels.npy"));
    Batchify<NDArray> stack = mx.batchify().stack().build();
    batches = mx.loader(rows, Batchify.group(stack, stack)).batchSize(32).build();
    Turns.show((float) run());
  }

  /** After many epochs Adam's averages become subnormal, which slows its kernel. */
  @Setup(Level.Iteration)
  public void restart() {
    net.load(start);
    adam.close();
    adam = Optimizer.adam(mx, net.parameters(), 0.003);
  }

  @Benchmark
  public double run() {
    double total = 0;
    for (Pair batch : batches) {
      try (MX tape = mx.recording()) {
        NDArray scores = compiled.forward(tape, batch.first());
        NDArray loss = Losses.crossEntropy(tape, scores, batch.second());
        loss.backward();
        adam.step();
        total += loss.item() * (double) scores.shape().get(0);
      }
    }
    mx.waitAll();
    return total;
  }

  private Dataset<NDArray> column(String file) throws IOException {
    return mx.datasets().ndArray(mx.load(Inputs.file(file)).values().iterator().next()).build();
  }
}
