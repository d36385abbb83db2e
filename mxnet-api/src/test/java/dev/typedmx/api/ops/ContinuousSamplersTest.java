package dev.typedmx.api.ops;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.lang.Math.PI;
import static java.lang.Math.exp;
import static java.lang.Math.pow;
import static java.lang.Math.sqrt;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

final class ContinuousSamplersTest extends SeededTest {
  private static final int N = 20_000;
  private static final double EULER = 0.5772156649;

  /** A distribution's true moments, when its method is given these parameters. */
  private record Law(String method, List<Double> parameters, double mean, double variance) {}

  private static final List<Law> LAWS =
      List.of(
          new Law("rand", List.of(), 0.5, 1 / 12.0),
          new Law("uniform", List.of(), 0.5, 1 / 12.0),
          new Law("uniform", List.of(-3.0, 0.5), -1.25, 3.5 * 3.5 / 12),
          new Law("randn", List.of(), 0, 1),
          new Law("normal", List.of(), 0, 1),
          new Law("normal", List.of(3.0, 0.5), 3, 0.25),
          new Law("lognormal", List.of(), exp(0.5), (exp(1) - 1) * exp(1)),
          new Law("lognormal", List.of(1.0, 0.5), exp(1.125), (exp(0.25) - 1) * exp(2.25)),
          new Law("logistic", List.of(), 0, PI * PI / 3),
          new Law("logistic", List.of(3.0, 0.5), 3, PI * PI / 12),
          new Law("gumbel", List.of(), EULER, PI * PI / 6),
          new Law("gumbel", List.of(3.0, 0.5), 3 + EULER / 2, PI * PI / 24),
          new Law("laplace", List.of(), 0, 2),
          new Law("laplace", List.of(3.0, 0.5), 3, 0.5),
          new Law("exponential", List.of(), 1, 1),
          new Law("exponential", List.of(3.0), 3, 9),
          new Law("rayleigh", List.of(), sqrt(PI / 2), 2 - PI / 2),
          new Law("rayleigh", List.of(3.0), 3 * sqrt(PI / 2), 9 * (2 - PI / 2)),
          new Law("weibull", List.of(2.0), sqrt(PI) / 2, 1 - PI / 4),
          new Law("pareto", List.of(9.0), 1 / 8.0, 9 / (64 * 7.0)),
          new Law("power", List.of(3.0), 0.75, 3 / 80.0),
          new Law("gamma", List.of(3.0), 3, 3),
          new Law("gamma", List.of(0.5, 3.0), 1.5, 4.5),
          new Law("chisquare", List.of(3.0), 3, 6),
          new Law("beta", List.of(2.0, 0.5), 0.8, 1 / (6.25 * 3.5)),
          new Law("beta", List.of(0.001, 0.003), 0.25, 3 / (16 * 1.004)),
          new Law("f", List.of(5.0, 30.0), 30 / 28.0, 2 * 900 * 33 / (5 * pow(28, 2) * 26)));

  private final NpRandom random = mx.np().random();

  @TestFactory
  Stream<DynamicTest> everyOverloadDrawsItsDistribution() {
    return LAWS.stream()
        .flatMap(
            law ->
                overloads(law)
                    .map(method -> dynamicTest(law + " " + method, () -> check(law, method))));
  }

  @Test
  void everyOverloadHasALaw() {
    List<Method> tried = LAWS.stream().flatMap(ContinuousSamplersTest::overloads).toList();
    assertThat(
            Stream.of(NpRandom.class.getMethods())
                .filter(m -> m.getReturnType() == NDArray.class && !tried.contains(m))
                .filter(m -> List.of(m.getParameterTypes()).contains(Consumer.class))
                .map(Method::getName)
                .distinct()
                .toList())
        .containsExactly("randint", "choice", "multinomial", "multivariateNormal");
  }

  private static Stream<Method> overloads(Law law) {
    return Stream.of(NpRandom.class.getMethods())
        .filter(m -> m.getName().equals(law.method))
        .filter(m -> m.getParameterCount() == law.parameters.size() + 1)
        .filter(m -> m.getParameterTypes()[law.parameters.size()] == Consumer.class)
        .sorted(Comparator.comparing(Method::toString));
  }

  /** Whole numbers go in integer arrays, beside which the library would cut the other number. */
  private void check(Law law, Method method) throws ReflectiveOperationException {
    List<Object> given = new ArrayList<>();
    Class<?>[] types = Arrays.copyOf(method.getParameterTypes(), law.parameters.size());
    for (double value : law.parameters) {
      DType dtype = value == (long) value ? DType.INT32 : DType.FLOAT64;
      boolean array = types[given.size()] == NDArray.class;
      given.add(array ? mx.array(new double[] {value, value}, dtype) : value);
    }
    mx.seed(1);
    NDArray samples = call(method, given, o -> o.size(N / 2, 2));
    assertEquals(Shape.of(N / 2, 2), samples.shape());
    assertEquals(DType.FLOAT32, samples.dtype());
    SampleMoments.check(samples, law.mean, law.variance);
    NDArray doubles = call(method, given, o -> o.size(new long[] {N / 2, 2}).dtype(DType.FLOAT64));
    assertEquals(DType.FLOAT64, doubles.dtype());
    SampleMoments.check(doubles, law.mean, law.variance);
    assertEquals(DType.FLOAT16, call(method, given, o -> o.dtype(DType.FLOAT16)).dtype());
    assertEquals(Shape.of(0, 2), call(method, given, o -> o.size(0, 2)).shape());

    mx.seed(2);
    NDArray few = call(method, given, o -> {});
    assertEquals(List.of(types).contains(NDArray.class) ? Shape.of(2) : Shape.of(), few.shape());
    mx.seed(2);
    Object again =
        law.method.startsWith("rand")
            ? NpRandom.class.getMethod(law.method, long[].class).invoke(random, new long[0])
            : NpRandom.class.getMethod(law.method, types).invoke(random, given.toArray());
    assertArrayEquals(few.toFloatArray(), ((NDArray) again).toFloatArray());
  }

  private NDArray call(Method method, List<Object> given, Consumer<SampleOptions> options)
      throws ReflectiveOperationException {
    return (NDArray)
        method.invoke(random, Stream.concat(given.stream(), Stream.of(options)).toArray());
  }

  @Test
  void eachSampleHasItsOwnParameters() {
    NDArray shapes = mx.array(new float[] {1, 9}, Shape.of(2, 1));
    NDArray scales = mx.array(new double[] {1, 2, 3});
    assertEquals(Shape.of(2, 3), random.gamma(shapes, scales).shape());
    NDArray samples = random.gamma(shapes, scales, o -> o.size(N, 2, 3));
    SampleMoments.check(mx.get(samples, Index.all(), Index.at(0), Index.at(2)), 3, 9);
    SampleMoments.check(mx.get(samples, Index.all(), Index.at(1), Index.at(1)), 18, 36);
  }

  @Test
  void sizesGoByPositionOrAsAShape() {
    assertEquals(Shape.of(2, 3), random.rand(2, 3).shape());
    assertEquals(Shape.of(4), random.randn(4).shape());
    assertEquals(Shape.of(), random.normal(o -> o.size(Shape.of())).shape());
    assertThrows(IllegalArgumentException.class, () -> random.rand(-2, 3));
  }

  @Test
  void float64KeepsTheDigitsOfItsParameters() {
    NDArray samples = random.uniform(1e12, 1e12 + 1, o -> o.size(N).dtype(DType.FLOAT64));
    SampleMoments.check(samples, 1e12 + 0.5, 1 / 12.0);
  }

  @Test
  void aWidthOfZeroGivesTheLocation() {
    assertEquals(3, random.normal(3, 0).item());
    assertEquals(0, random.gamma(0).item());
    assertEquals(0, random.gamma(2, 0).item());
  }

  @Test
  void outReceivesTheSamplesAndNothingElseIsLeft() {
    NDArray out = mx.array(new float[N]);
    long before = MX.liveHandles();
    assertSame(out, random.beta(1, 1, o -> o.size(N).out(out)));
    SampleMoments.check(out, 0.5, 1 / 12.0);
    assertThrows(IllegalArgumentException.class, () -> random.normal(o -> o.size(3).out(out)));
    assertThat(MX.liveHandles()).isAtMost(before);
  }

  @Test
  void badParametersAreRefused() {
    NDArray three = mx.array(new float[] {1, 2, 3});
    NDArray nan = mx.array(new float[] {1, Float.NaN});
    assertThat(assertThrows(IllegalArgumentException.class, () -> random.laplace(0, -1)))
        .hasMessageThat()
        .isEqualTo("laplace needs scale to be finite and not negative, but it is -1.0");
    assertThrows(IllegalArgumentException.class, () -> random.gamma(nan));
    assertThrows(IllegalArgumentException.class, () -> random.beta(1, 0));
    assertThrows(IllegalArgumentException.class, () -> random.uniform(three, nan));
    assertThrows(IllegalArgumentException.class, () -> random.normal(three, 1, o -> o.size(1)));
    assertThrows(IllegalArgumentException.class, () -> random.normal(o -> o.dtype(DType.INT32)));
  }

  @Test
  void multivariateNormalHasItsMeanAndCovariance() {
    NDArray mean = mx.array(new int[] {1, -2, 0});
    // The last component is the sum of the others, so the matrix is singular.
    double[] cov = {2, 1, 3, 1, 3, 4, 3, 4, 7};
    NDArray matrix = mx.array(cov, Shape.of(3, 3));
    assertEquals(Shape.of(3), random.multivariateNormal(mean, matrix).shape());
    NDArray samples = random.multivariateNormal(mean, matrix, o -> o.size(N));
    assertEquals(Shape.of(N, 3), samples.shape());
    assertEquals(DType.FLOAT32, samples.dtype());
    double[] centre = mean.toDoubleArray();
    double[] x = samples.toDoubleArray();
    for (int cell = 0; cell < cov.length; cell++) {
      int i = cell / 3;
      int j = cell % 3;
      double sum = 0;
      for (int at = 0; at < x.length; at += 3) {
        sum += (x[at + i] - centre[i]) * (x[at + j] - centre[j]);
      }
      assertWithMessage("cell %s", cell).that(sum / N).isWithin(0.08 * cov[cell]).of(cov[cell]);
    }
  }

  @Test
  void aMatrixThatIsNoCovarianceIsRefused() {
    NDArray mean = mx.array(new float[2]);
    for (float[] cov : new float[][] {{1, 2, 2, 1}, {1, 0.5f, 0, 1}, {1, 0, 0, Float.NaN}}) {
      NDArray matrix = mx.array(cov, Shape.of(2, 2));
      assertThrows(IllegalArgumentException.class, () -> random.multivariateNormal(mean, matrix));
    }
    assertThrows(IllegalArgumentException.class, () -> random.multivariateNormal(mean, mean));
  }
}
