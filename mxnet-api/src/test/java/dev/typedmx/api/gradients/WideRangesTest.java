package dev.typedmx.api.gradients;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.ops.LeakyReluOptions.ActType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Recorded calls have values near 1, where a wrong formula can be nearly right. */
final class WideRangesTest extends Slopes {
  private static final double[] POINTS = {
    -30.3, -5.3, -0.7, -0.21, 0.23, 0.73, 1.3, 2.6, 9.9, 30.2
  };
  private static final double[] OTHERS = {-2.4, 0.41, 7.3};
  // Their gradients are by design not their slopes, or they are random.
  private static final String EXEMPT =
      "stopGradient|blockGrad|make_?[lL]oss.*|.*Output|.*SparseReg|roundSte|signSte|dropout|shuffle|.*[rR]andom.*|sample.*|.*Update|copyTo";

  @Test
  void everyFunctionOfOneOrTwoNumbersHasItsSlopeFarFromOne() {
    List<String> wrong = new ArrayList<>();
    int judged = 0;
    for (Function<MX, Object> namespace : List.<Function<MX, Object>>of(MX::np, MX::npx, MX::nd)) {
      for (Method method : namespace.apply(mx).getClass().getMethods()) {
        List<Class<?>> types = Arrays.asList(method.getParameterTypes());
        if (method.getReturnType() == NDArray.class
            && Set.of(1, 2).contains(types.size())
            && types.contains(NDArray.class)
            && Set.of(NDArray.class, double.class).containsAll(types)
            && !method.getName().matches(EXEMPT)) {
          for (int at = 0; at < types.size(); at++) {
            for (double other : types.size() == 1 ? new double[] {0} : OTHERS) {
              if (types.get(at) == NDArray.class) {
                judged +=
                    judge(
                        method + " by " + at + " beside " + other,
                        bound(namespace, method, at, other),
                        wrong);
              }
            }
          }
        }
      }
    }
    assertWithMessage(String.join("\n", wrong)).that(wrong.size()).isEqualTo(0);
    assertThat(judged).isAtLeast(5000);
  }

  @Test
  void functionsOfFloat64HaveItsPrecision() {
    NDArray x = vector(-1.0000000001);

    assertThat(mx.npx().leakyRelu(x).item()).isWithin(1e-15).of(-0.250000000025);
    assertThat(mx.npx().leakyRelu(vector(1), o -> o.actType(ActType.GELU)).item())
        .isWithin(1e-14)
        .of(0.8413447460685429);
    if (TestedLine.IS_NEWEST) {
      assertThat(byName(mx, "digamma", Map.of(), vector(1, -0.5)).toDoubleArray())
          .usingTolerance(1e-13)
          .containsExactly(-0.5772156649015329, 0.03648997397857652)
          .inOrder();
    }
  }

  private static BiFunction<MX, NDArray, NDArray> bound(
      Function<MX, Object> namespace, Method method, int at, double other) {
    return (m, x) -> {
      Object[] arguments = new Object[method.getParameterCount()];
      Arrays.setAll(
          arguments,
          i ->
              i == at
                  ? x
                  : method.getParameterTypes()[i] == double.class
                      ? (Object) other
                      : m.array(new double[] {other}, x.dtype()));
      try {
        return (NDArray) method.invoke(namespace.apply(m), arguments);
      } catch (InvocationTargetException e) {
        throw new IllegalArgumentException(e.getCause());
      } catch (IllegalAccessException e) {
        throw new LinkageError(method.toString(), e);
      }
    };
  }

  /** How many slopes were compared. A function may refuse a point, or not be smooth there. */
  private int judge(String what, BiFunction<MX, NDArray, NDArray> f, List<String> wrong) {
    int judged = 0;
    for (double point : POINTS) {
      try (MX scope = mx.child()) {
        double step = 1e-5;
        double[] y = new double[3];
        Arrays.setAll(
            y, i -> f.apply(scope, scope.array(new double[] {point + (i - 1) * step})).item());
        double slope = (y[2] - y[0]) / (2 * step);
        double tolerance = 1e-3 * Math.abs(slope) + 1e-6;
        if (Math.abs(y[2] - 2 * y[1] + y[0]) / step < tolerance
            && Math.max(Math.abs(y[1]), Math.abs(slope)) < 1e18) {
          for (DType dtype : REALS) {
            NDArray x = scope.array(new double[] {point}, dtype);
            x.attachGrad();
            try (MX tape = scope.recording()) {
              f.apply(tape, x).backward();
            }
            judged++;
            if (!(Math.abs(x.grad().item() - slope) <= tolerance)) {
              wrong.add(
                  "%s at %s in %s: %s, not %s"
                      .formatted(what, point, dtype, x.grad().item(), slope));
            }
          }
        }
      } catch (IllegalArgumentException | IllegalStateException | MXNetException refused) {
        // The count says that few are.
      }
    }
    return judged;
  }
}
