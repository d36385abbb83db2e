package dev.typedmx.examples;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.api.MX;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DemoTest {
  @Test
  void mostUnseenDigitsAreRightAndNothingLeaks() throws IOException {
    long before = MX.liveHandles();

    try (MX mx = MX.open()) {
      assertThat(Demo.classify(mx)).isAtLeast(335);
    }

    assertThat(MX.liveHandles()).isEqualTo(before);
  }
}
