package dev.typedmx.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.MXNetException;
import dev.typedmx.MXNetException.Kind;
import org.junit.jupiter.api.Test;

class ErrorsTest {
  @Test
  void aKnownClassBecomesTheKindAndTheNativeTraceGoes() {
    MXNetException e = Errors.parse("ValueError: too big\nStack trace:\n  File x, line 1\n");

    assertThat(e.kind()).isEqualTo(Kind.VALUE);
    assertThat(e).hasMessageThat().isEqualTo("too big");
  }

  @Test
  void anyOtherLeadingWordStaysInTheMessage() {
    MXNetException e = Errors.parse("reshape: sizes differ");

    assertThat(e.kind()).isEqualTo(Kind.GENERAL);
    assertThat(e).hasMessageThat().isEqualTo("reshape: sizes differ");
  }
}
