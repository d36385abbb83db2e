package dev.typedmx.api.ops;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.NDArray;
import java.util.stream.DoubleStream;

/** Compares samples with the mean and variance of their distribution. */
final class SampleMoments {
  private SampleMoments() {}

  /** Allows each five standard errors. */
  static void check(NDArray samples, double mean, double variance) {
    double[] errors = DoubleStream.of(samples.toDoubleArray()).map(x -> x - mean).toArray();
    assertWithMessage("samples").that(errors.length).isAtLeast(1000);
    assertWithMessage("mean, less %s", mean)
        .that(moment(errors, 1))
        .isWithin(5 * Math.sqrt(variance / errors.length))
        .of(0);
    double second = moment(errors, 2);
    assertWithMessage("variance")
        .that(second)
        .isWithin(5 * Math.sqrt((moment(errors, 4) - second * second) / errors.length) + 1e-9)
        .of(variance);
  }

  private static double moment(double[] errors, int order) {
    return DoubleStream.of(errors).map(e -> Math.pow(e, order)).average().orElseThrow();
  }
}
