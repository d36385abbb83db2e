package dev.typedmx;

/** What a backward pass does to a gradient: Python's {@code grad_req}. */
public enum GradMode {
  /** Overwrites it. */
  WRITE,
  /** Adds to it, so that several passes accumulate until it is set to zero. */
  ADD
}
