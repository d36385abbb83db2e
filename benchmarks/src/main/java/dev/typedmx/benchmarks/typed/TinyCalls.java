package dev.typedmx.benchmarks.typed;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Typed calls on tiny arrays, each result freed. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(Inputs.CALLS)
public class TinyCalls {
  private static final Shape KERNEL = Shape.of(3, 3);

  private final MX mx = MX.open();
  private final NDArray a = array(Shape.of(4, 8));
  private final NDArray b = array(Shape.of(4, 8));
  private final NDArray image = array(Shape.of(1, 2, 8, 8));
  private final NDArray filters = array(Shape.of(4, 2, 3, 3));

  @Param({"add", "sum", "convolution"})
  public String call = "";

  @Setup
  public void show() {
    Turns.show(call().toFloatArray());
  }

  @Benchmark
  public void run() {
    for (int i = 0; i < Inputs.CALLS; i++) {
      call().close();
    }
    mx.waitAll();
  }

  private NDArray call() {
    return switch (call) {
      case "add" -> mx.np().add(a, b);
      case "sum" -> mx.np().sum(a, o -> o.axis(1));
      default -> mx.npx().convolution(image, filters, KERNEL, 4, o -> o.stride(2, 2).pad(1, 1));
    };
  }

  private NDArray array(Shape shape) {
    return mx.array(Inputs.values(shape.size()), shape);
  }
}
