package dev.typedmx.internal.api.indexing;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Evenly spaced positions that all exist on their axis. */
record Span(long first, long count, long step) {
  boolean covers(long extent) {
    return count == extent && step == 1;
  }

  /** The end as the library takes it, to which -1 would mean the last position. */
  @Nullable Long end() {
    long end = first + (count - 1) * step + Long.signum(step);
    return end < 0 ? null : end;
  }

  long[] times(long stride) {
    return LongStream.range(0, count).map(i -> (first + i * step) * stride).toArray();
  }
}
