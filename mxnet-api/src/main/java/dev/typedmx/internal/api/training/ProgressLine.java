package dev.typedmx.internal.api.training;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Words the progress of some steps, and decides when to print it. It is not thread-safe. */
public final class ProgressLine {
  private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
  private static final long LOG_NANOS = Duration.ofSeconds(10).toNanos();

  private final long total;
  private final PrintStream out;
  private final boolean redraws;
  private final LongSupplier clock;
  private final long start;

  private @Nullable DoubleSupplier learningRate;
  private long done;
  private long firstStepAt;
  private long lastStepAt;
  private long printedAt;
  private long unprinted;
  private double unprintedLoss;

  /** The length of the line that a terminal's cursor is still on. */
  private int open;

  /** The clock counts nanoseconds. */
  public ProgressLine(long total, PrintStream out, boolean redraws, LongSupplier clock) {
    this.total = total;
    this.out = out;
    this.redraws = redraws;
    this.clock = clock;
    this.start = clock.getAsLong();
  }

  public void show(DoubleSupplier learningRate) {
    this.learningRate = learningRate;
  }

  public void step(double loss) {
    lastStepAt = clock.getAsLong();
    done++;
    unprinted++;
    unprintedLoss += loss;
    if (done == 1) {
      firstStepAt = lastStepAt;
    }
    if (done == total) {
      finish();
    } else if (done == 1 || lastStepAt - printedAt >= (redraws ? REDRAW_NANOS : LOG_NANOS)) {
      print();
    }
  }

  /** Prints the steps that are not shown yet, and leaves the cursor on a new line. */
  public void finish() {
    if (unprinted > 0) {
      print();
    }
    if (open > 0) {
      out.println();
      out.flush();
      open = 0;
    }
  }

  private void print() {
    String text = text();
    if (redraws) {
      out.print("\r" + text + " ".repeat(Math.max(0, open - text.length())));
      open = text.length();
    } else {
      out.println(text);
    }
    out.flush();
    printedAt = lastStepAt;
    unprinted = 0;
    unprintedLoss = 0;
  }

  private String text() {
    double elapsed = (lastStepAt - start) / 1e9;
    // The first step also loads data and compiles kernels.
    double each = done == 1 ? elapsed : (lastStepAt - firstStepAt) / 1e9 / (done - 1);
    return String.format(
            Locale.ROOT, "step %d/%d  loss %.4g", done, total, unprintedLoss / unprinted)
        + (learningRate == null
            ? ""
            : String.format(Locale.ROOT, "  lr %.3g", learningRate.getAsDouble()))
        + (each > 1
            ? String.format(Locale.ROOT, "  %.1f s/step", each)
            : String.format(Locale.ROOT, "  %.1f steps/s", 1 / Math.max(each, 1e-9)))
        + (done < total ? "  " + time(each * (total - done)) + " left" : "  took " + time(elapsed));
  }

  private static String time(double seconds) {
    Duration time = Duration.ofSeconds(Math.round(seconds));
    return time.toHours() > 0
        ? String.format(
            Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart())
        : String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart());
  }
}
