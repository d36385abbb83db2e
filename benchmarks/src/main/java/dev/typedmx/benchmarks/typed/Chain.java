package dev.typedmx.benchmarks.typed;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A traced chain of 100 adds. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
public class Chain {
  private final MX mx = MX.open();
  private final NDArray a = mx.array(Inputs.values(32), Shape.of(4, 8));
  private final NDArray b = mx.array(Inputs.values(32), Shape.of(4, 8));
  private final Map<String, NDArray> inputs = Map.of("a", a, "b", b);
  private final Model chain = mx.trace(inputs, Map.of(), Chain::add);

  @Setup
  public void show() {
    Turns.show(chain.predict(mx, inputs).get(0).toFloatArray());
  }

  @Benchmark
  public void run() {
    chain.predict(mx, inputs).get(0).close();
  }

  private static List<NDArray> add(MX mx, Map<String, NDArray> arrays) {
    NDArray sum = requireNonNull(arrays.get("a"));
    for (int i = 0; i < 100; i++) {
      sum = mx.np().add(sum, requireNonNull(arrays.get("b")));
    }
    return List.of(sum);
  }
}
