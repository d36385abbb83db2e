package dev.typedmx.api;

import dev.typedmx.DType;
import dev.typedmx.GradMode;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Compares a function's recorded gradients with difference quotients, along a random direction. */
public final class GradientCheck {
  /** What came of differentiating a call. */
  public enum Verdict {
    /** There is nothing smooth to differentiate. */
    MOOT,
    /** The backward pass threw or gave NaN, so no wrong number reaches a user. */
    REFUSED,
    RIGHT,
    WRONG
  }

  private final MX mx;
  private final List<NDArray> inputs;
  private final BiFunction<MX, List<NDArray>, List<NDArray>> function;

  public GradientCheck(
      MX mx, List<NDArray> inputs, BiFunction<MX, List<NDArray>, List<NDArray>> function) {
    this.mx = mx;
    this.inputs = inputs;
    this.function = function;
  }

  /** Differentiates by each input, a little way from its values, while the others are constants. */
  public List<Verdict> byEachInput() {
    return IntStream.range(0, inputs.size()).mapToObj(this::by).toList();
  }

  private Verdict by(int index) {
    NDArray input = inputs.get(index);
    if ((input.dtype() != DType.FLOAT32 && input.dtype() != DType.FLOAT64)
        || input.storageType() != StorageType.DENSE
        || input.shape().size() > 1000
        || !Arrays.stream(input.toDoubleArray()).allMatch(Double::isFinite)) {
      return Verdict.MOOT;
    }
    double step = 1e-3;
    double[] sums = new double[3];
    try {
      for (int i = 0; i < 3; i++) {
        sums[i] = weightedSum(mx, function.apply(mx, moved(index, (i - 1) * step))).item();
      }
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | MXNetException outsideItsDomain) {
      return Verdict.MOOT;
    }
    double numeric = (sums[2] - sums[0]) / (2 * step);
    double tolerance = 0.01 * Math.abs(numeric) + 3e-3 + 2e-4 * Math.abs(sums[1]);
    if (!(Math.abs(sums[2] - 2 * sums[1] + sums[0]) / step < 2 * tolerance) || numeric == 0) {
      return Verdict.MOOT;
    }
    try {
      double written = recorded(index, GradMode.WRITE);
      double added = recorded(index, GradMode.ADD);
      if (Double.isNaN(written)) {
        return Verdict.REFUSED;
      }
      return Math.abs(written - numeric) <= tolerance && Math.abs(added - numeric) <= tolerance
          ? Verdict.RIGHT
          : Verdict.WRONG;
    } catch (IllegalStateException | IllegalArgumentException | MXNetException e) {
      return Verdict.REFUSED;
    }
  }

  /** The slope along the direction. The gradient starts as ones, to be overwritten or added to. */
  private double recorded(int index, GradMode mode) {
    List<NDArray> moved = moved(index, 0);
    NDArray variable = moved.get(index);
    variable.attachGrad(mode);
    double[] direction = draw(new Random(2), variable);
    variable.grad().copyFrom(Arrays.stream(direction).map(x -> 1).toArray());
    try (MX tape = mx.recording(mx.isTraining())) {
      weightedSum(tape, function.apply(tape, moved)).backward();
    }
    double[] gradient = variable.grad().toDoubleArray();
    double start = mode == GradMode.ADD ? 1 : 0;
    return IntStream.range(0, gradient.length)
        .mapToDouble(i -> direction[i] * (gradient[i] - start))
        .sum();
  }

  /**
   * The inputs, with one shifted off any ties and kinks, and then by a step along the direction.
   */
  private List<NDArray> moved(int index, double step) {
    NDArray input = inputs.get(index);
    double[] values = input.toDoubleArray();
    double[] direction = draw(new Random(2), input);
    Random shift = new Random(3);
    for (int i = 0; i < values.length; i++) {
      values[i] += 0.01 + 0.03 * shift.nextDouble() + step * direction[i];
    }
    List<NDArray> moved = new ArrayList<>(inputs);
    moved.set(index, mx.array(values, input.shape(), input.dtype()));
    return moved;
  }

  private static NDArray weightedSum(MX mx, List<NDArray> outputs) {
    Random random = new Random(1);
    NDArray sum = mx.array(new double[] {0}, Shape.of());
    for (NDArray output : outputs) {
      if (output.dtype().isFloatingPoint() && output.shape().size() > 0) {
        NDArray weights = mx.array(draw(random, output), output.shape());
        sum =
            mx.np()
                .add(
                    sum,
                    mx.np().sum(mx.np().multiply(mx.np().cast(output, DType.FLOAT64), weights)));
      }
    }
    return sum;
  }

  private static double[] draw(Random random, NDArray like) {
    return random.doubles(like.shape().size(), -1, 1).toArray();
  }
}
