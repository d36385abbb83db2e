package dev.typedmx.internal.repair;

import java.util.concurrent.atomic.AtomicBoolean;

/** What one kernel threw. All the arrays that it spoils lead to the same instance. */
public final class KernelError {
  private final String operator;
  private final String message;
  private final long nanoTime = System.nanoTime();
  private final AtomicBoolean reported = new AtomicBoolean();

  // A cell that no wait can empty, and how many remembered cells are copies of it.
  final long original;
  int copies;

  KernelError(String operator, long original) {
    this.operator = operator;
    this.original = original;
    this.message = ErrorCells.message(original).replaceFirst("^\\[[\\d:]+] \\S+:\\d+: ", "");
  }

  /** The engine's name for the work that threw. */
  public String operator() {
    return operator;
  }

  /** The library's text. */
  public String message() {
    return message;
  }

  /** When it was thrown. */
  public long nanoTime() {
    return nanoTime;
  }

  /** Whether the program has been told, which whoever tells it sets. */
  public AtomicBoolean reported() {
    return reported;
  }
}
