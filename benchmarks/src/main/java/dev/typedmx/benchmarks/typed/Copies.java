package dev.typedmx.benchmarks.typed;

import dev.typedmx.ArrayBuffer;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Moves floats between Java and an array, and reads one of them in place. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init") // JMH calls the setup first.
public class Copies {
  @Param({"261", "16777216"})
  public int size;

  private float[] values;
  private NDArray array;

  @Setup
  public void fill() {
    values = Inputs.values(size);
    array = MX.open().array(values);
    // Both sizes end in the same values, since they differ by a multiple of 13.
    Turns.show(Arrays.copyOfRange(array.toFloatArray(), size - 16, size));
  }

  @Benchmark
  public void in() {
    array.copyFrom(values);
  }

  @Benchmark
  public void out() {
    array.copyTo(values);
  }

  @Benchmark
  public float inPlace() {
    try (ArrayBuffer buffer = array.buffer()) {
      return buffer.getFloat(size - 1);
    }
  }
}
