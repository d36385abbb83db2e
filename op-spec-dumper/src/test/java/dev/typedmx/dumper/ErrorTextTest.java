package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class ErrorTextTest {
  @Test
  void parametersMayHaveABlankTypeNoDescriptionOrSeveralLines() {
    String error =
        """
        Cannot find argument 'x', Possible Arguments:
        ----------------
        size : , required
        mode : int, optional, default='1'
            First line.
        Second line.
        , in operator blend(name="", x="0")""";

    assertThat(ErrorText.parameters(error))
        .containsExactly(
            new Spec.Argument("size", ", required", ""),
            new Spec.Argument("mode", "int, optional, default='1'", "First line.\nSecond line."))
        .inOrder();
  }

  @Test
  void anotherErrorListsNoParameters() {
    assertThat(ErrorText.parameters("size : too small")).isNull();
  }

  @Test
  void aSummaryIsTheFirstLineWithoutTimePathOrAddress() {
    assertThat(ErrorText.summary("[09:15:02] ../src/blend.cc:12: bad node 0x7f3a00c0 \nmore"))
        .isEqualTo("bad node");
  }
}
