package dev.typedmx.internal.api.precision;

import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.model.Network;
import dev.typedmx.internal.api.model.Predictor;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Typical requests with a network's answers to them, against which others are measured. */
final class Samples {
  // The networks share their weights, which a round's first run puts back in its own layout.
  private static final int RUNS_IN_A_ROW = 3;
  // A plan is made and compared in the first five runs.
  private static final int WARM_UP = 2;
  private static final int LEAST_ROUNDS = 4;
  private static final long LEAST_NANOS = 200_000_000;

  private record Sample(Map<String, NDArray> inputs, List<double[]> answer) {}

  private final Scope mx;
  private final List<Sample> samples;

  private Samples(Scope mx, List<Sample> samples) {
    this.mx = mx;
    this.samples = samples;
  }

  static Samples of(Scope mx, Network network, List<Map<String, NDArray>> requests) {
    if (requests.isEmpty()) {
      throw new IllegalArgumentException(
          "withPrecision needs samples, to measure the model on. Give it some typical requests.");
    }
    List<Sample> samples = new ArrayList<>();
    return using(
        network,
        predictor -> {
          for (Map<String, NDArray> inputs : requests) {
            String which = "Sample " + samples.size();
            try {
              samples.add(new Sample(requireNonNull(inputs, which), answer(mx, predictor, inputs)));
            } catch (IllegalArgumentException | MXNetException e) {
              throw new IllegalArgumentException(which + " is refused: " + e.getMessage(), e);
            }
          }
          return new Samples(mx, samples);
        });
  }

  /** The least cosine of any output on any sample. */
  double cosine(Network other) {
    return Arrays.stream(cosines(other)).min().orElseThrow();
  }

  /** The few samples that another network answers worst. */
  Samples worstFor(Network other, int count) {
    double[] cosines = cosines(other);
    return new Samples(
        mx,
        IntStream.range(0, cosines.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> cosines[i]))
            .limit(count)
            .map(samples::get)
            .toList());
  }

  /** One network's least time for the first sample over another's, in alternating rounds. */
  double timeRatio(Network one, Network other) {
    return using(one, first -> using(other, second -> timeRatio(first, second)));
  }

  private double timeRatio(Predictor one, Predictor other) {
    long[] least = {Long.MAX_VALUE, Long.MAX_VALUE};
    long spent = 0;
    for (int round = -WARM_UP; round < LEAST_ROUNDS || spent < LEAST_NANOS; round++) {
      for (int run = 0; run < least.length * RUNS_IN_A_ROW; run++) {
        int side = run / RUNS_IN_A_ROW;
        long start = System.nanoTime();
        (side == 0 ? one : other).predict(mx, samples.get(0).inputs).forEach(NDArray::close);
        long time = System.nanoTime() - start;
        if (round >= 0) {
          least[side] = Math.min(least[side], time);
          spent += time;
        }
      }
    }
    return (double) least[0] / least[1];
  }

  private double[] cosines(Network other) {
    return using(
        other,
        predictor -> samples.stream().mapToDouble(sample -> cosine(sample, predictor)).toArray());
  }

  private double cosine(Sample sample, Predictor predictor) {
    List<double[]> answer;
    try {
      answer = answer(mx, predictor, sample.inputs);
    } catch (IllegalArgumentException | MXNetException roundedOutOfRange) {
      return -1;
    }
    return IntStream.range(0, answer.size())
        .mapToDouble(i -> cosine(sample.answer.get(i), answer.get(i)))
        .min()
        .orElse(1);
  }

  /** A result of another length has none, and neither has one of far another size. */
  private static double cosine(double[] expected, double[] found) {
    if (expected.length != found.length) {
      return -1;
    } else if (Arrays.equals(expected, found)) {
      return 1;
    }
    double product = 0;
    double first = 0;
    double second = 0;
    for (int i = 0; i < expected.length; i++) {
      if (Double.isFinite(expected[i]) || Double.compare(expected[i], found[i]) != 0) {
        product += expected[i] * found[i];
        first += expected[i] * expected[i];
        second += found[i] * found[i];
      }
    }
    boolean alike = Math.abs(Math.sqrt(second / first) - 1) < 0.05;
    return alike ? product / Math.sqrt(first * second) : -1;
  }

  private static List<double[]> answer(Scope mx, Predictor predictor, Map<String, NDArray> inputs) {
    return StepScope.compute(
        mx, s -> predictor.predict(s, inputs).stream().map(NDArray::toDoubleArray).toList());
  }

  private static <T> T using(Network network, Function<Predictor, T> work) {
    Predictor predictor = Predictor.forMeasuring(network);
    try {
      return work.apply(predictor);
    } finally {
      predictor.handle().close();
    }
  }
}
