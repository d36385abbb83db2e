package dev.typedmx.internal.symbol;

import java.io.IOException;
import java.util.List;

/** A fault in a graph's file, or in how parameters fit it. The message does not name the file. */
public final class GraphException extends IOException {
  private static final long serialVersionUID = 1;

  private final transient List<Fault> faults;

  /** Says what is wrong. */
  public GraphException(String problem) {
    super(problem);
    faults = List.of();
  }

  GraphException(Fault fault) {
    this(List.of(fault));
  }

  GraphException(List<Fault> faults) {
    super(faults.get(0).toString());
    this.faults = List.copyOf(faults);
  }

  /** What {@link GraphReader} found, if this comes from there. The message has only the first. */
  public List<Fault> faults() {
    return faults;
  }
}
