package dev.typedmx.benchmarks.djl;

import ai.djl.mxnet.jna.JnaUtils;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.convolutional.Conv2d;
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

/** Calls on tiny arrays, each result freed. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(Inputs.CALLS)
public class TinyCalls {
  private static final int[] AXIS = {1};
  private static final Shape STRIDE = new Shape(2, 2);
  private static final Shape PAD = new Shape(1, 1);

  private final NDManager manager = NDManager.newBaseManager();
  private final NDArray a = array(new Shape(4, 8));
  private final NDArray b = array(new Shape(4, 8));
  private final NDArray image = array(new Shape(1, 2, 8, 8));
  private final NDArray filters = array(new Shape(4, 2, 3, 3));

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
    JnaUtils.waitAll();
  }

  private NDArray call() {
    return switch (call) {
      case "add" -> a.add(b);
      case "sum" -> a.sum(AXIS);
      default -> Conv2d.conv2d(image, filters, null, STRIDE, PAD).head();
    };
  }

  private NDArray array(Shape shape) {
    return manager.create(Inputs.values(shape.size()), shape);
  }
}
