package dev.typedmx.internal.api.iterators;

import dev.typedmx.Shape;

/** The rows of a file that an iterator reads, and how many go in a batch. */
record Extent(long start, long rows, int batchSize) {
  Extent {
    if (batchSize < 1) {
      throw new IllegalArgumentException("batchSize must be at least 1, but is " + batchSize);
    }
  }

  /** One of several runs that together hold each row once. */
  static Extent part(long total, int numParts, int partIndex, int batchSize) {
    if (partIndex < 0 || partIndex >= numParts) {
      throw new IllegalArgumentException(
          "partIndex must be from 0 to less than numParts, " + numParts + ", but is " + partIndex);
    }
    long start = total * partIndex / numParts;
    return new Extent(start, total * (partIndex + 1) / numParts - start, batchSize);
  }

  long batches() {
    return (rows + batchSize - 1) / batchSize;
  }

  /** The number of elements in one sample, if a batch of them fits a Java array. */
  int width(String name, Shape sample) {
    long most = (Integer.MAX_VALUE - 8) / Math.max(1, Math.min(rows, batchSize));
    if (sample.size() < 1 || sample.size() > most) {
      throw new IllegalArgumentException(
          name + " must have from 1 to " + most + " elements, but is " + sample);
    }
    return (int) sample.size();
  }

  static Shape batchOf(int count, Shape sample) {
    long[] extents = new long[sample.ndim() + 1];
    extents[0] = count;
    System.arraycopy(sample.toArray(), 0, extents, 1, sample.ndim());
    return Shape.of(extents);
  }
}
