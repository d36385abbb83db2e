package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A busy thread's commonest calls take the packed route, except in a training scope. */
final class PackedRouteTest {
  private static final String REFUSED = "refused";

  private final MX mx = MX.open();
  private final MX training = mx.training();

  @BeforeEach
  void makeThisThreadBusy() {
    NDArray a = counting(Shape.of(1));
    for (int i = 0; i < 300; i++) {
      mx.np().negative(a).close();
    }
  }

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"_npi_sum", "_npi_prod", "_npi_mean", "_npi_max", "_npi_min"})
  void reductionsAgree(String operator) {
    NDArray a = mx.array(new float[] {1, -2, 3, 4, 5, -6}, Shape.of(1, 2, 3));
    for (String axis : List.of("None", "(0)", "(1)", "(2)", "(-1)", "(-3)", "(1,2)", "1")) {
      for (Map<String, String> parameters :
          List.of(
              Map.<String, String>of(),
              Map.of("axis", axis),
              Map.of("axis", axis, "keepdims", "true"),
              Map.of("axis", axis, "keepdims", "false"),
              Map.of("axis", axis, "keepdims", "1"))) {
        assertThat(agreed(operator, List.of(a), parameters)).isNotEqualTo(REFUSED);
      }
    }
  }

  @ParameterizedTest
  @FieldSource("dev.typedmx.api.TestedLine#DTYPES")
  void elementwiseFunctionsAgree(DType dtype) {
    NDArray a = mx.array(new int[] {1, 0, 1, 1}, Shape.of(2, 2), dtype);
    NDArray reals = mx.array(new float[] {-1.5f, 0.25f, 2.5f, Float.NaN}, Shape.of(2, 2));
    for (String name :
        ("negative reciprocal sign rint ceil floor trunc fix square sqrt cbrt exp expm1 log log10"
                + " log2 log1p logical_not isnan isinf isposinf isneginf isfinite sin cos tan"
                + " arcsin arccos arctan sinh cosh tanh arcsinh arccosh arctanh")
            .split(" ", -1)) {
      assertThat(agreed("_npi_" + name, List.of(reals), Map.of())).isNotEqualTo(REFUSED);
      agreed("_npi_" + name, List.of(a), Map.of());
    }
    for (String name :
        "power matmul equal not_equal greater greater_equal less less_equal maximum minimum"
            .split(" ", -1)) {
      assertThat(agreed("_npi_" + name, List.of(reals, counting(Shape.of(2, 2))), Map.of()))
          .isNotEqualTo(REFUSED);
      agreed("_npi_" + name, List.of(a, a), Map.of());
      agreed("_npi_" + name, List.of(a, reals), Map.of());
    }
    agreed("_npi_where", List.of(mx.np().isnan(reals), a, mx.np().zerosLike(a)), Map.of());
  }

  @ParameterizedTest
  @FieldSource("dev.typedmx.api.TestedLine#DTYPES")
  void arithmeticWithANumberAgrees(DType dtype) {
    NDArray a = mx.array(new int[] {1, 0, 1, 1}, Shape.of(2, 2), dtype);
    for (double x : new double[] {2, -0.0, 0.1, 1e300, Double.NaN, Double.NEGATIVE_INFINITY}) {
      for (Function<Np, NDArray> call :
          List.<Function<Np, NDArray>>of(
              np -> np.add(a, x),
              np -> np.subtract(a, x),
              np -> np.multiply(a, x),
              np -> np.multiply(a, 3),
              np -> np.divide(a, x))) {
        assertWithMessage("%s", x)
            .that(described(call.apply(mx.np())))
            .isEqualTo(described(call.apply(training.np())));
      }
    }
  }

  @Test
  void positionsJoinsAndDenseLayersAgree() {
    NDArray a = counting(Shape.of(2, 3, 4));
    for (String axis : List.of("0", "1", "2", "-1", "-3", "3", "-4", "None")) {
      for (String operator : List.of("_npi_argmax", "_npi_argmin")) {
        agreed(operator, List.of(a), Map.of());
        agreed(operator, List.of(a), Map.of("axis", axis));
        agreed(operator, List.of(a), Map.of("axis", axis, "keepdims", "true"));
      }
      agreed("Concat", List.of(a, mx.np().negative(a)), Map.of("dim", axis));
      agreed("Concat", List.of(a, counting(Shape.of(2, 1, 4))), Map.of("dim", axis));
      agreed("Concat", List.of(a, a, a), Map.of("dim", axis));
    }
    NDArray bias = counting(Shape.of(5));
    for (String flatten : List.of("true", "false")) {
      NDArray weight = counting(Shape.of(5, flatten.equals("true") ? 12 : 4));
      Map<String, String> parameters = new HashMap<>(Map.of("num_hidden", "5", "flatten", flatten));
      assertThat(agreed("FullyConnected", List.of(a, weight, bias), parameters))
          .isNotEqualTo(REFUSED);
      assertThat(agreed("FullyConnected", List.of(a, weight), parameters)).isEqualTo(REFUSED);
      parameters.put("no_bias", "true");
      assertThat(agreed("FullyConnected", List.of(a, weight), parameters)).isNotEqualTo(REFUSED);
    }
  }

  @ParameterizedTest
  @FieldSource("dev.typedmx.api.TestedLine#DTYPES")
  void everyDtypeAgrees(DType dtype) {
    NDArray a = mx.array(new int[] {1, 0, 1, 1, 1, 1}, Shape.of(2, 3), dtype);
    for (String reduction : List.of("sum", "prod", "mean", "max", "min")) {
      agreed("_npi_" + reduction, List.of(a), Map.of());
      agreed("_npi_" + reduction, List.of(a), Map.of("axis", "(1)"));
    }
    for (String binary : List.of("add", "subtract", "multiply", "true_divide")) {
      agreed("_npi_" + binary, List.of(a, mx.array(new int[] {1}, Shape.of(1), dtype)), Map.of());
      agreed("_npi_" + binary, List.of(a, mx.array(new double[] {0.1})), Map.of());
    }
    NDArray image = mx.array(new int[] {1, 0, 1}, Shape.of(1, 1, 3), dtype);
    agreed(
        "Convolution",
        List.of(image, image),
        Map.of("kernel", "(3)", "num_filter", "1", "no_bias", "true"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(3)     | (2)     | (1)     | 7     | 3",
        "(3,2)   | (2,1)   | (0,2)   | 7 6   | 3 2",
        "(2,3,1) | (1,2,3) | (1,0,2) | 5 7 4 | 2 3 1"
      })
  void convolutionsAgree(String kernel, String steps, String pad, String image, String window) {
    NDArray data = counting(shape("2 4 " + image));
    for (Map<String, String> options :
        List.of(
            Map.<String, String>of(),
            Map.of("stride", steps),
            Map.of("dilate", steps),
            Map.of("pad", pad),
            Map.of("stride", steps, "dilate", steps, "pad", pad, "num_group", "2"),
            Map.of("stride", "()", "workspace", "64"))) {
      NDArray weight =
          counting(shape((options.containsKey("num_group") ? "6 2 " : "6 4 ") + window));
      Map<String, String> parameters = new HashMap<>(options);
      parameters.putAll(Map.of("kernel", kernel, "num_filter", "6"));
      List<NDArray> biased = List.of(data, weight, counting(Shape.of(6)));
      assertThat(agreed("Convolution", biased, parameters)).isNotEqualTo(REFUSED);
      assertThat(agreed("Convolution", List.of(data, weight), parameters)).isEqualTo(REFUSED);
      parameters.put("no_bias", "true");
      assertThat(agreed("Convolution", List.of(data, weight), parameters)).isNotEqualTo(REFUSED);
      assertThat(agreed("Convolution", biased, parameters)).isEqualTo(REFUSED);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"stride|(2)", "pad|(1,1,1)", "kernel|(2,2)", "num_filter|2", "num_group|3", "x|1"})
  void bothRefuseAConvolutionThatDoesNotFit(String key, String value) {
    Map<String, String> parameters =
        new HashMap<>(Map.of("kernel", "(3,3)", "num_filter", "1", "no_bias", "true"));
    parameters.put(key, value);
    List<NDArray> inputs = List.of(counting(shape("1 2 5 5")), counting(shape("1 2 3 3")));
    assertThat(agreed("Convolution", inputs, parameters)).isEqualTo(REFUSED);
  }

  @Test
  void anyNumberOfDifferentTuplesWorksAndNoneCountsAsOpen() {
    NDArray one = mx.np().ones(Shape.of(1, 1, 1));
    long handles = MX.liveHandles();
    for (int i = 1; i <= 1100; i++) {
      int pad = i;
      NDArray padded = mx.npx().convolution(one, one, Shape.of(1), 1, o -> o.pad(pad).stride(pad));
      assertThat(padded.shape()).isEqualTo(Shape.of(1, 1, 3));
      padded.close();
    }
    assertThat(MX.liveHandles()).isAtMost(handles);
  }

  private String agreed(String operator, List<NDArray> inputs, Map<String, String> parameters) {
    String plain = outcome(training, operator, inputs, parameters);
    assertWithMessage("%s %s", operator, parameters)
        .that(outcome(mx, operator, inputs, parameters))
        .isEqualTo(plain);
    return plain;
  }

  private static String outcome(
      MX scope, String operator, List<NDArray> inputs, Map<String, String> parameters) {
    try {
      return described(scope.invoke(operator, inputs, parameters).get(0));
    } catch (MXNetException | IllegalArgumentException e) {
      return REFUSED;
    }
  }

  private static String described(NDArray result) {
    return result.dtype() + " " + result.shape() + Arrays.toString(result.toDoubleArray());
  }

  private static Shape shape(String extents) {
    return Shape.of(Arrays.stream(extents.split(" ")).mapToLong(Long::parseLong).toArray());
  }

  /** Small integers, whose sums are exact in any order. */
  private NDArray counting(Shape shape) {
    float[] values = new float[(int) shape.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = i * 7 % 11 - 5;
    }
    return mx.array(values, shape);
  }
}
