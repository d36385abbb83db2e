package dev.typedmx.internal.api.iterators;

import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.LastBatch;
import dev.typedmx.api.Sampler;
import dev.typedmx.internal.api.data.IndexSampler;
import dev.typedmx.internal.api.data.Loader;
import dev.typedmx.internal.api.files.MnistFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Batches from a pair of MNIST files. */
public final class MnistIterator {
  private MnistIterator() {}

  /** Ends the builder. */
  public static DataLoader<Pair> of(
      Scope scope,
      Path image,
      Path label,
      int batchSize,
      boolean shuffle,
      boolean flat,
      @Nullable Long seed,
      int numParts,
      int partIndex)
      throws IOException {
    MnistFile images = new MnistFile(image, 3);
    MnistFile labels = new MnistFile(label, 1);
    Shape all = images.shape();
    if (labels.shape().get(0) != all.get(0)) {
      throw new IOException(
          "%s, offset 4: the file has %s labels, but %s has %s images"
              .formatted(label, labels.shape().get(0), image, all.get(0)));
    }
    Shape sample = flat ? Shape.of(all.get(1) * all.get(2)) : Shape.of(1, all.get(1), all.get(2));
    Extent extent = Extent.part(all.get(0), numParts, partIndex, batchSize);
    Sampler sampler =
        new IndexSampler(
            extent.start(),
            extent.rows(),
            batchSize,
            LastBatch.KEEP,
            shuffle ? IndexSampler.orFresh(seed) : null);
    return new Loader<>(
        scope, 0, 0, sampler::size, () -> new Pass(sampler.iterator(), images, labels, sample));
  }

  private record Pass(Iterator<long[]> batches, MnistFile images, MnistFile labels, Shape sample)
      implements Loader.Pass<Pair> {
    @Override
    public @Nullable Function<Scope, Pair> next() {
      if (!batches.hasNext()) {
        return null;
      }
      long[] indices = batches.next();
      return mx -> batch(mx, indices);
    }

    @Override
    public void end(boolean early) {}

    private Pair batch(Scope mx, long[] indices) {
      int width = (int) sample.size();
      float[] x = new float[indices.length * width];
      float[] y = new float[indices.length];
      for (int i = 0; i < indices.length; i++) {
        y[i] = labels.get((int) indices[i]);
        for (int j = 0; j < width; j++) {
          // MXNet's own scale, which models that were trained with it expect.
          x[i * width + j] = images.get((int) indices[i] * width + j) / 256f;
        }
      }
      return new Pair(mx.array(x, Extent.batchOf(indices.length, sample)), mx.array(y));
    }
  }
}
