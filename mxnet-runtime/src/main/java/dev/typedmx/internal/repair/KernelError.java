package dev.typedmx.internal.repair;

import java.util.concurrent.atomic.AtomicBoolean;

/** What one kernel threw. All the arrays that it spoils lead to the same instance. */
public final class KernelError {
  /** The engine's name for the work that threw. */
  public final String operator;

  public final String message;
  public final long nanoTime = System.nanoTime();

  /** Whether the program has been told, which whoever tells it sets. */
  public final AtomicBoolean reported = new AtomicBoolean();

  // A cell that no wait can empty, and how many remembered cells are copies of it.
  final long original;
  int copies;

  KernelError(String operator, long original, String text) {
    this.operator = operator;
    this.original = original;
    this.message = text.replaceFirst("^\\[[\\d:]+] \\S+:\\d+: ", "");
  }
}
