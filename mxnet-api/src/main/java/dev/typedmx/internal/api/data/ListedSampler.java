package dev.typedmx.internal.api.data;

import dev.typedmx.api.Sampler;
import java.util.Iterator;
import java.util.List;

/** A caller's own list of batches, as it stands at the start of each pass. */
public record ListedSampler(List<long[]> batches) implements Sampler {
  @Override
  public long size() {
    return batches.size();
  }

  @Override
  public Iterator<long[]> iterator() {
    return batches.stream().map(long[]::clone).toList().iterator();
  }
}
