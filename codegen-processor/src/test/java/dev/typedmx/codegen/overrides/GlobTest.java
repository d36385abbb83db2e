package dev.typedmx.codegen.overrides;

import static com.google.common.truth.Truth.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add           | add               | add
          add           | add_n             |
          _x_*_scalar   | _x_less_scalar    | less
          _x_*_scalar   | _x_scalar         |
          *multi_*_step | a_multi_sgd_step  | a_multi_sgd
          *multi_*_step | a_single_sgd_step |
          _{a,b}_op     | _b_op             | b
          _{a,b}_op     | _c_op             |
          a.c           | abc               |
          """)
  void matchesWholeNamesAndTellsWhatVaried(String pattern, String name, String varied) {
    assertThat(Glob.expand(pattern).stream().flatMap(glob -> glob.match(name).stream()).findFirst())
        .isEqualTo(Optional.ofNullable(varied));
  }
}
