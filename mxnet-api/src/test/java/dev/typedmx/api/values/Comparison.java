package dev.typedmx.api.values;

import static dev.typedmx.api.values.OpenScope.assertClose;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Holds a function of arrays, and its gradients, to a plain Java one on random inputs. */
record Comparison(
    String name,
    List<Shape> shapes,
    BiFunction<MX, List<NDArray>, List<NDArray>> typed,
    UnaryOperator<double[][]> plain) {
  private static final double STEP = 1e-6;

  void check(Random random) {
    double[][] values = shapes.stream().map(s -> draw(random, s.size())).toArray(double[][]::new);
    double[][] expected = plain.apply(values);
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      try (MX mx = MX.open()) {
        List<NDArray> inputs =
            IntStream.range(0, values.length)
                .mapToObj(i -> mx.np().cast(mx.array(values[i], shapes.get(i)), dtype))
                .toList();
        String what = name + " in " + dtype;
        for (MX scope : List.of(mx, mx.training(), mx)) {
          checkAll(what, typed.apply(scope, inputs), expected);
        }
        checkGradients(what, mx, inputs, values, random);
        checkAll(what + ", inputs", inputs.stream().map(mx.np()::copy).toList(), values);
      }
    }
  }

  /** Compares the slope along a random direction, for each input. */
  private void checkGradients(
      String what, MX mx, List<NDArray> inputs, double[][] values, Random random) {
    List<double[]> weights = new ArrayList<>();
    inputs.forEach(NDArray::attachGrad);
    try (MX tape = mx.recording()) {
      List<NDArray> results = typed.apply(tape, inputs);
      List<NDArray> terms = new ArrayList<>();
      for (NDArray result : results) {
        double[] weight = draw(random, result.shape().size());
        weights.add(weight);
        NDArray factor = tape.np().cast(tape.array(weight, result.shape()), result.dtype());
        terms.add(tape.np().sum(tape.np().multiply(result, factor)));
      }
      terms.stream().reduce(tape.np()::add).orElseThrow().backward();
      checkAll(what + ", recorded", results, plain.apply(values));
    }
    for (int i = 0; i < inputs.size(); i++) {
      double[] direction = draw(random, values[i].length);
      double rise =
          loss(values, i, direction, STEP, weights) - loss(values, i, direction, -STEP, weights);
      double slope = dot(inputs.get(i).grad().toDoubleArray(), direction);
      assertClose(what + ", gradient " + i, mx.array(new double[] {slope}), rise / (2 * STEP));
    }
  }

  private double loss(
      double[][] values, int input, double[] direction, double step, List<double[]> weights) {
    double[][] moved = values.clone();
    moved[input] =
        IntStream.range(0, direction.length)
            .mapToDouble(i -> values[input][i] + step * direction[i])
            .toArray();
    double[][] results = plain.apply(moved);
    return IntStream.range(0, weights.size())
        .mapToDouble(i -> dot(results[i], weights.get(i)))
        .sum();
  }

  private static void checkAll(String what, List<NDArray> actual, double[][] expected) {
    for (int i = 0; i < actual.size(); i++) {
      assertClose(what + ", array " + i, actual.get(i), expected[i]);
    }
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  private static double[] draw(Random random, long count) {
    return random.doubles(count, -0.7, 0.7).toArray();
  }
}
