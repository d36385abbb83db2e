package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A busy thread's reductions take the packed route, except in a training scope. */
final class QuickReductionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"_npi_sum", "_npi_prod", "_npi_mean", "_npi_max", "_npi_min"})
  void bothRoutesGiveTheSame(String operator) {
    try (MX mx = MX.open();
        MX training = mx.training()) {
      NDArray a = mx.array(new float[] {1, -2, 3, 4, 5, -6}, Shape.of(1, 2, 3));
      for (int i = 0; i < 300; i++) {
        mx.np().negative(a).close();
      }
      for (String axis : List.of("None", "(0)", "(1)", "(2)", "(-1)", "(-3)", "(1,2)", "1")) {
        for (Map<String, String> parameters :
            List.of(
                Map.<String, String>of(),
                Map.of("axis", axis),
                Map.of("axis", axis, "keepdims", "true"),
                Map.of("axis", axis, "keepdims", "false"),
                Map.of("axis", axis, "keepdims", "1"))) {
          NDArray quick = mx.invoke(operator, List.of(a), parameters).get(0);
          NDArray plain = training.invoke(operator, List.of(a), parameters).get(0);
          assertWithMessage("%s", parameters)
              .that(quick.shape() + " " + quick)
              .isEqualTo(plain.shape() + " " + plain);
        }
      }
    }
  }
}
