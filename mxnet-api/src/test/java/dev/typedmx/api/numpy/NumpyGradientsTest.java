package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.api.GradientCheck;
import dev.typedmx.api.GradientCheck.Verdict;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

final class NumpyGradientsTest {
  @Test
  void noFunctionGivesAWrongGradient() throws IOException {
    Set<String> right = new TreeSet<>();
    List<String> wrong = new ArrayList<>();
    for (RecordedCall call : RecordedCall.readAll()) {
      // Cholesky reads one triangle, but its gradient is that of a symmetric matrix.
      if (call.json().has("result") && !call.name().equals("linalg.cholesky")) {
        Map<String, Verdict> verdicts = check(TypedMethod.fitting(call).get(0), call);
        if (verdicts.containsValue(Verdict.WRONG)) {
          wrong.add(call + " " + verdicts);
        } else if (verdicts.containsValue(Verdict.RIGHT)) {
          right.add(call.name());
        }
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(right)
        .containsAtLeast(
            "add",
            "matmul",
            "mean",
            "std",
            "var",
            "pad",
            "einsum",
            "linalg.solve",
            "where",
            "take");
    assertThat(right.size()).isAtLeast(130);
  }

  private static Map<String, Verdict> check(TypedMethod method, RecordedCall call) {
    try (MX mx = MX.open()) {
      List<Object> arguments = method.arguments(mx, call);
      return new GradientCheck(
              mx,
              Results.arrays(arguments),
              (m, moved) ->
                  Results.arrays(method.call(m, call, replaced(arguments, moved.iterator()))))
          .inEveryWay();
    }
  }

  private static List<Object> replaced(List<?> arguments, Iterator<NDArray> arrays) {
    List<Object> result = new ArrayList<>();
    for (Object argument : arguments) {
      result.add(
          argument instanceof List<?> list
              ? replaced(list, arrays)
              : argument instanceof NDArray ? arrays.next() : argument);
    }
    return result;
  }
}
