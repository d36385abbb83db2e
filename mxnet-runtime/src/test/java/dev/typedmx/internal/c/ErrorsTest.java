package dev.typedmx.internal.c;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.MXNetException;
import dev.typedmx.MXNetException.Kind;
import org.junit.jupiter.api.Test;

class ErrorsTest {
  @Test
  void aKnownClassBecomesTheKindAndTheNativeTraceGoes() {
    MXNetException e = ErrorText.parse("ValueError: too big\nStack trace:\n  File x, line 1\n");

    assertThat(e.kind()).isEqualTo(Kind.VALUE);
    assertThat(e).hasMessageThat().isEqualTo("too big");
  }

  @Test
  void anyOtherLeadingWordStaysInTheMessage() {
    MXNetException e = ErrorText.parse("reshape: sizes differ");

    assertThat(e.kind()).isEqualTo(Kind.GENERAL);
    assertThat(e).hasMessageThat().isEqualTo("reshape: sizes differ");
  }
}
