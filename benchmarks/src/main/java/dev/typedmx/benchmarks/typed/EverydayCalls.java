package dev.typedmx.benchmarks.typed;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The calls that most programs make, on 8 x 8 float32 arrays, each result freed. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(Inputs.CALLS)
public class EverydayCalls {
  private static final Shape SQUARE = Shape.of(8, 8);

  private final MX mx = MX.open();
  private final NDArray signed = mx.array(Inputs.values(64), SQUARE);
  private final NDArray positive = mx.np().add(signed, 1.0);
  private final NDArray other = mx.np().transpose(signed);
  private final NDArray mask = mx.np().greater(signed, other);
  private final NDArray bias = mx.array(Inputs.values(8), Shape.of(8));
  private @Nullable Supplier<NDArray> chosen;

  @Param("exp")
  public String call = "";

  @Setup
  public void show() {
    chosen = choose();
    Turns.show(chosen.get().toFloatArray());
  }

  @Benchmark
  public void run() {
    Supplier<NDArray> work = requireNonNull(chosen);
    for (int i = 0; i < Inputs.CALLS; i++) {
      work.get().close();
    }
    mx.waitAll();
  }

  private Supplier<NDArray> choose() {
    return switch (call) {
      case "exp" -> () -> mx.np().exp(signed);
      case "sqrt" -> () -> mx.np().sqrt(positive);
      case "relu" -> () -> mx.npx().relu(signed);
      case "multiply" -> () -> mx.np().multiply(signed, 2.5);
      case "maximum" -> () -> mx.np().maximum(signed, other);
      case "greater" -> () -> mx.np().greater(signed, other);
      case "where" -> () -> mx.np().where(mask, signed, other);
      case "mean" -> () -> mx.np().mean(signed, o -> o.axis(1));
      case "argmax" -> () -> mx.np().argmax(signed, o -> o.axis(1));
      case "matmul" -> () -> mx.np().matmul(signed, other);
      case "transpose" -> () -> mx.np().transpose(signed);
      case "reshape" -> () -> mx.np().reshape(signed, Shape.of(4, 16));
      case "concatenate" -> () -> mx.np().concatenate(List.of(signed, other));
      case "rows" -> () -> mx.get(signed, Index.range(2, 6));
      case "softmax" -> () -> mx.npx().softmax(signed);
      case "fullyConnected" -> () -> mx.npx().fullyConnected(signed, other, 8, o -> o.bias(bias));
      default -> throw new IllegalArgumentException("No call is named " + call);
    };
  }
}
