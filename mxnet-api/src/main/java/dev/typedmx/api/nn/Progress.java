package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.api.Optimizer;
import dev.typedmx.internal.api.training.ProgressLine;
import java.io.Console;
import java.io.PrintStream;
import java.util.Objects;

/**
 * Prints how far training has come: {@code step 120/900 loss 0.4312 85.3 steps/s 0:09 left}.
 *
 * <pre>{@code
 * Progress progress = Progress.of(steps);
 * for (Pair batch : loader) {
 *   try (MX tape = mx.recording()) {
 *     NDArray loss = Losses.crossEntropy(tape, net.forward(tape, batch.first()), batch.second());
 *     loss.backward();
 *     progress.step(loss);
 *   }
 *   adam.step();
 * }
 * }</pre>
 *
 * <p>A terminal gets one line, which is redrawn up to ten times a second. A file or a pipe gets a
 * plain line for the first step, for the last, and every ten seconds between. The loss is the mean
 * since the line before. Any thread may use it.
 */
public final class Progress implements AutoCloseable {
  private final ProgressLine line;

  private Progress(long steps, PrintStream out, boolean redraws) {
    if (steps < 1) {
      throw new IllegalArgumentException("steps must be at least 1, but is " + steps);
    }
    line = new ProgressLine(steps, out, redraws, System::nanoTime);
  }

  /**
   * {@return a progress line on the standard output}
   *
   * @param steps how many are to come; at least 1
   */
  public static Progress of(long steps) {
    return new Progress(steps, System.out, isTerminal());
  }

  /**
   * {@return a progress line that writes plain lines to a log}
   *
   * @param steps how many are to come; at least 1
   * @param out flushed after each line, and left open
   */
  public static Progress of(long steps, PrintStream out) {
    return new Progress(steps, Objects.requireNonNull(out, "out"), false);
  }

  /**
   * Adds the learning rate to the line.
   *
   * @param optimizer asked for it whenever the line is printed
   * @return this
   */
  public synchronized Progress showing(Optimizer optimizer) {
    line.show(optimizer::learningRate);
    return this;
  }

  /**
   * Counts a step, and waits for its loss.
   *
   * @param loss one element
   * @throws IllegalStateException unless there is exactly one
   */
  public void step(NDArray loss) {
    step(loss.item());
  }

  /**
   * Counts a step.
   *
   * @param loss its loss
   */
  public synchronized void step(double loss) {
    line.step(loss);
  }

  /** Ends the line of a run that stops early. The last step does so itself. */
  @Override
  public synchronized void close() {
    line.finish();
  }

  /** JDKs 22 to 24 have a console even when the output is redirected, and a method that tells. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    Console console = System.console();
    if (console == null || "dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      return (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJdk) {
      return true;
    }
  }
}
