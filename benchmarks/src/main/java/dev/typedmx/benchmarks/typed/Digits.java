package dev.typedmx.benchmarks.typed;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Optimizer;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.io.IOException;
import java.util.HashMap;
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
  private final Map<String, float[]> start = new HashMap<>();
  private Model net;
  private Optimizer adam;
  private DataLoader<Pair> batches;

  @Setup
  public void prepare() throws IOException {
    net = mx.loadModel(Inputs.file("digits-symbol.json"), Inputs.file("digits-0000.params"));
    net.parameters().values().forEach(NDArray::attachGrad);
    net.parameters().forEach((name, weight) -> start.put(name, weight.toFloatArray()));
    adam = Optimizer.adam(mx, net.parameters(), 0.003);
    Dataset<Pair> rows = Dataset.zip(column("images.npy"), column("labels.npy"));
    Batchify<NDArray> stack = mx.batchify().stack().build();
    batches = mx.loader(rows, Batchify.group(stack, stack)).batchSize(32).build();
    Turns.show((float) run());
  }

  /** After many epochs Adam's averages become subnormal, which slows its kernel. */
  @Setup(Level.Iteration)
  public void restart() {
    net.parameters().forEach((name, weight) -> weight.copyFrom(requireNonNull(start.get(name))));
    adam.close();
    adam = Optimizer.adam(mx, net.parameters(), 0.003);
  }

  @Benchmark
  public double run() {
    double total = 0;
    for (Pair batch : batches) {
      try (MX tape = mx.recording()) {
        NDArray scores = net.forward(tape, Map.of("data", batch.first())).get(0);
        NDArray picked = tape.npx().pick(tape.npx().logSoftmax(scores), batch.second());
        NDArray loss = tape.np().negative(tape.np().sum(picked));
        loss.backward();
        adam.step(scores.shape().get(0));
        total += loss.item();
      }
    }
    mx.waitAll();
    return total;
  }

  private Dataset<NDArray> column(String file) throws IOException {
    return mx.datasets().ndArray(mx.load(Inputs.file(file)).values().iterator().next()).build();
  }
}
