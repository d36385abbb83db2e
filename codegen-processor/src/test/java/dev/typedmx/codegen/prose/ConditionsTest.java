package dev.typedmx.codegen.prose;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 <= y.values < x.shape[-1] | 0 <= (each of y) < x.shape().get(-1)
          x.ndim in (4, 5) if not given(a) | x.shape().ndim() is one of (4, 5) if a is not set
          x.shape[:y.shape[0]] > 0 | (x.shape() before y.shape().get(0)) > 0
          r.values[:, i] > 0 for i in range(len(k)) | (each of column i of r) > 0, for each i below length(k)
          x.dtype == inputs[0].dtype for x in (a, b) | x.dtype() == inputs[0].dtype(), for each x of (a, b)
          k[1:] > 0 if not inputs[-1].recorded | (k from 1 on) > 0 if inputs[-1] is not recorded
          """)
  void aRuleReadsWithoutPython(String rule, String java) {
    assertThat(Conditions.inJava(rule)).isEqualTo(java);
  }
}
