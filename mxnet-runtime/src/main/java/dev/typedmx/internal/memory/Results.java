package dev.typedmx.internal.memory;

import java.util.List;

/** The new arrays of a call. One array stands for itself, so that most calls allocate no list. */
public interface Results {
  List<ArrayHandle> handles();
}
