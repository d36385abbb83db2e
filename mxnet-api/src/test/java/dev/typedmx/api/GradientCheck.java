package dev.typedmx.api;

import dev.typedmx.DType;
import dev.typedmx.GradMode;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Compares a function's recorded gradients with difference quotients, along a random direction. */
public final class GradientCheck {
  /** What came of differentiating a call. */
  public enum Verdict {
    /** There is nothing smooth to differentiate. */
    MOOT,
    /** The backward pass threw, so no wrong number reaches a user. */
    REFUSED,
    RIGHT,
    /** The gradient is another number, or NaN. */
    WRONG
  }

  /**
   * One way to differentiate.
   *
   * @param live the inputs that have gradients
   * @param shifted whether they first move off any ties and kinks
   */
  private record Trial(List<Integer> live, boolean shifted) {}

  private static final double STEP = 1e-3;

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
    return IntStream.range(0, inputs.size()).mapToObj(i -> by(List.of(i), true)).toList();
  }

  /** Differentiates by all the inputs at once, at their very values. */
  public Verdict atThePoint() {
    return by(smoothInputs(), false);
  }

  /**
   * Differentiates by each input and by all at once, at their values and beside them, with one
   * array as two inputs, and with each output alone.
   */
  public Map<String, Verdict> inEveryWay() {
    Map<String, Verdict> verdicts = new LinkedHashMap<>();
    List<Integer> all = smoothInputs();
    for (int i : all) {
      verdicts.put("by " + i, by(List.of(i), true));
    }
    if (verdicts.values().stream().allMatch(Verdict.MOOT::equals)) {
      return verdicts;
    }
    verdicts.put("at the point", atThePoint());
    if (all.size() > 1) {
      verdicts.put("by all", by(all, true));
      verdicts.put("one array twice", twice(all.get(0), all.get(1)));
    }
    int outputs = outputCount();
    for (int i = 0; outputs > 1 && i < Math.min(outputs, 4); i++) {
      int head = i;
      GradientCheck alone =
          new GradientCheck(mx, inputs, (m, in) -> List.of(function.apply(m, in).get(head)));
      verdicts.put("output " + i, alone.by(all, true));
    }
    return verdicts;
  }

  /** Differentiates the gradient of the outputs' squares, which depends on the head gradient. */
  public Verdict ofSecondOrder() {
    List<Integer> live = smoothInputs();
    BiFunction<MX, List<NDArray>, List<NDArray>> gradients =
        (m, in) -> {
          List<NDArray> variables = live.stream().map(in::get).toList();
          if (m.isRecording()) {
            return gradientsOfSquares(m, in, variables);
          }
          variables.forEach(NDArray::attachGrad);
          try (MX tape = m.recording(m.isTraining())) {
            return gradientsOfSquares(tape, in, variables).stream().map(m::adopt).toList();
          }
        };
    try {
      return new GradientCheck(mx, inputs, gradients).by(live, true);
    } catch (IllegalStateException e) {
      return Verdict.REFUSED;
    }
  }

  private List<NDArray> gradientsOfSquares(MX tape, List<NDArray> in, List<NDArray> variables) {
    return tape.gradients(List.of(tape.nd().square(function.apply(tape, in).get(0))), variables);
  }

  private int outputCount() {
    try {
      return function.apply(mx, inputs).size();
    } catch (IllegalArgumentException | MXNetException outsideItsDomain) {
      return 0;
    }
  }

  private Verdict twice(int first, int second) {
    NDArray a = inputs.get(first);
    NDArray b = inputs.get(second);
    if (!a.shape().equals(b.shape()) || a.dtype() != b.dtype()) {
      return Verdict.MOOT;
    }
    BiFunction<MX, List<NDArray>, List<NDArray>> shared =
        (m, in) -> {
          List<NDArray> same = new ArrayList<>(in);
          same.set(second, in.get(first));
          return function.apply(m, same);
        };
    return new GradientCheck(mx, inputs, shared).by(List.of(first), true);
  }

  private List<Integer> smoothInputs() {
    return IntStream.range(0, inputs.size()).filter(i -> isSmooth(inputs.get(i))).boxed().toList();
  }

  private static boolean isSmooth(NDArray input) {
    return (input.dtype() == DType.FLOAT32 || input.dtype() == DType.FLOAT64)
        && input.storageType() == StorageType.DENSE
        && input.shape().size() <= 1000
        && Arrays.stream(input.toDoubleArray()).allMatch(Double::isFinite);
  }

  private Verdict by(List<Integer> live, boolean shifted) {
    if (live.isEmpty() || !live.stream().map(inputs::get).allMatch(GradientCheck::isSmooth)) {
      return Verdict.MOOT;
    }
    Trial trial = new Trial(live, shifted);
    double[] sums;
    try {
      sums =
          Arrays.stream(new double[] {-STEP, 0, STEP, 2 * STEP})
              .map(step -> weightedSum(mx, function.apply(mx, moved(trial, step))).item())
              .toArray();
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | MXNetException outsideItsDomain) {
      return Verdict.MOOT;
    }
    double numeric = (sums[2] - sums[0]) / (2 * STEP);
    double tolerance = 0.01 * Math.abs(numeric) + 3e-3 + 2e-4 * Math.abs(sums[1]);
    for (int i = 1; i < 3; i++) {
      if (!(Math.abs(sums[i + 1] - 2 * sums[i] + sums[i - 1]) / STEP < 2 * tolerance)) {
        return Verdict.MOOT;
      }
    }
    if (inputs.get(live.get(0)).dtype() == DType.FLOAT64) {
      // What the quotient itself may be off by, and rounding in kernels that work in float32.
      double third = sums[3] - 3 * sums[2] + 3 * sums[1] - sums[0];
      tolerance = Math.min(tolerance, Math.abs(third) / STEP + tolerance / 10);
    }
    try {
      double written = recorded(trial, GradMode.WRITE);
      double added = recorded(trial, GradMode.ADD);
      if (numeric == 0) {
        // The step may have been lost to rounding.
        return Double.isNaN(written) ? Verdict.WRONG : Verdict.MOOT;
      }
      return Math.abs(written - numeric) <= tolerance && Math.abs(added - numeric) <= tolerance
          ? Verdict.RIGHT
          : Verdict.WRONG;
    } catch (IllegalStateException | IllegalArgumentException | MXNetException e) {
      return numeric == 0 ? Verdict.MOOT : Verdict.REFUSED;
    }
  }

  /**
   * The slope along the direction. A gradient that is to be added to starts as ones, and gets two
   * passes over one recording, since a kernel may overwrite what the forward pass left it.
   */
  private double recorded(Trial trial, GradMode mode) {
    List<NDArray> moved = moved(trial, 0);
    double start = mode == GradMode.ADD ? 1 : 0;
    int passes = mode == GradMode.ADD ? 2 : 1;
    for (int index : trial.live) {
      NDArray variable = moved.get(index);
      variable.attachGrad(mode);
      // One that is to be overwritten does too, if the pass must reach it.
      double fill = trial.live.size() == 1 ? 1 : start;
      variable.grad().copyFrom(Arrays.stream(direction(index)).map(x -> fill).toArray());
    }
    try (MX tape = mx.recording(mx.isTraining())) {
      NDArray sum = weightedSum(tape, function.apply(tape, moved));
      for (int pass = 1; pass < passes; pass++) {
        sum.backward(o -> o.retainGraph(true));
      }
      sum.backward();
    }
    double slope = 0;
    for (int index : trial.live) {
      double[] direction = direction(index);
      double[] gradient = moved.get(index).grad().toDoubleArray();
      for (int i = 0; i < gradient.length; i++) {
        slope += direction[i] * (gradient[i] - start);
      }
    }
    return slope / passes;
  }

  /** The inputs, with the live ones moved by a step along the direction. */
  private List<NDArray> moved(Trial trial, double step) {
    List<NDArray> moved = new ArrayList<>(inputs);
    Random shift = new Random(3);
    for (int index : trial.live) {
      NDArray input = inputs.get(index);
      double[] values = input.toDoubleArray();
      double[] direction = direction(index);
      for (int i = 0; i < values.length; i++) {
        values[i] += (trial.shifted ? 0.01 + 0.03 * shift.nextDouble() : 0) + step * direction[i];
      }
      moved.set(index, mx.array(values, input.shape(), input.dtype()));
    }
    return moved;
  }

  private double[] direction(int index) {
    return draw(new Random(2 + 7919L * index), inputs.get(index));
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
