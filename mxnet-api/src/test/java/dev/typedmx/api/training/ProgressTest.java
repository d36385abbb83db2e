package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.nn.Progress;
import dev.typedmx.internal.api.training.ProgressLine;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(bytes, false, UTF_8);
  private long nanos;

  @Test
  void aLogGetsAPlainLineEveryTenSeconds() {
    ProgressLine line = new ProgressLine(7, out, false, () -> nanos);
    for (int i = 1; i <= 7; i++) {
      nanos += i == 1 ? 900_000_000_000L : 2_500_000_000L;
      line.step(i);
    }
    line.finish();

    assertThat(bytes.toString(UTF_8))
        .isEqualTo(
            """
            step 1/7  loss 1.000  900.0 s/step  1:30:00 left
            step 5/7  loss 3.500  2.5 s/step  0:05 left
            step 7/7  loss 6.500  2.5 s/step  took 15:15
            """);
  }

  @Test
  void aTerminalsLineIsOverwrittenWholeAndEndedOnce() {
    ProgressLine line = new ProgressLine(100, out, true, () -> nanos);
    for (double loss : new double[] {1, Double.NaN, 1}) {
      nanos += 40_000_000;
      line.step(loss);
    }
    line.finish();
    line.finish();

    assertThat(bytes.toString(UTF_8))
        .isEqualTo(
            "\rstep 1/100  loss 1.000  25.0 steps/s  0:04 left"
                + "\rstep 3/100  loss NaN  25.0 steps/s  0:04 left  \n");
  }

  @Test
  void showsAnArraysLossAndTheLearningRate() {
    try (MX mx = MX.open();
        Progress progress = Progress.of(2, out)) {
      NDArray loss = mx.array(new float[] {0.25f});
      progress.showing(Optimizer.sgd(mx, List.of(loss), 0.125)).step(loss);
    }
    assertThat(bytes.toString(UTF_8)).matches("step 1/2  loss 0.2500  lr 0.125  .* left\n");
  }
}
