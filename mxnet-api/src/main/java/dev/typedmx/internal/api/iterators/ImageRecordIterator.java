package dev.typedmx.internal.api.iterators;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.LastBatch;
import dev.typedmx.api.Sampler;
import dev.typedmx.api.io.RecordFile;
import dev.typedmx.internal.api.data.DatasetPass;
import dev.typedmx.internal.api.data.FileDatasets;
import dev.typedmx.internal.api.data.IndexSampler;
import dev.typedmx.internal.api.data.Loader;
import dev.typedmx.internal.api.data.Merging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Augmented batches from a RecordIO file of images. */
public final class ImageRecordIterator {
  private ImageRecordIterator() {}

  /** Ends the builder; {@code parameters} are the library's, for augmenting. */
  public static DataLoader<Pair> of(
      Scope scope,
      Path rec,
      Shape dataShape,
      int batchSize,
      @Nullable Path idx,
      int preprocessThreads,
      int numParts,
      int partIndex,
      boolean shuffle,
      @Nullable Long seed,
      Map<String, String> parameters)
      throws IOException {
    if (preprocessThreads < 0) {
      throw new IllegalArgumentException("preprocessThreads cannot be negative");
    }
    Augmenter augmenter = new Augmenter(dataShape, parameters);
    RecordFile file = idx == null ? RecordFile.open(rec) : RecordFile.open(rec, idx);
    if (file.size() == 0) {
      throw new IOException(rec + ", offset 0: the file is empty");
    }
    Extent extent = Extent.part(file.size(), numParts, partIndex, batchSize);
    extent.width("dataShape", dataShape);
    Dataset<Pair> images =
        FileDatasets.labelled(
            scope, file, dataShape.get(0) == 1 ? ImageColor.GRAYSCALE : ImageColor.RGB);
    long chosen = IndexSampler.orFresh(seed);
    Sampler sampler =
        new IndexSampler(
            extent.start(), extent.rows(), batchSize, LastBatch.KEEP, shuffle ? chosen : null);
    SplittableRandom seeds = new SplittableRandom(~chosen);
    return new Loader<>(
        scope,
        preprocessThreads,
        preprocessThreads + 1L,
        sampler::size,
        () -> {
          // How far an earlier pass was read ahead must not change this one.
          SplittableRandom own = seeds.split();
          return new DatasetPass<>(sampler, images, () -> merger(augmenter, own.nextInt(1 << 30)));
        });
  }

  private static BiFunction<Scope, List<Pair>, Pair> merger(Augmenter augmenter, int seed) {
    return (mx, samples) -> {
      List<NDArray> labels = samples.stream().map(Pair::second).toList();
      return new Pair(
          augmenter.apply(mx, samples.stream().map(Pair::first).toList(), seed),
          Merging.stacked(mx, labels));
    };
  }
}
