package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.LoadException;
import dev.typedmx.api.OnlyOn;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A loader copies the rows of arrays straight into its batches. */
@OnlyOn(line = "2.0", because = "1.9.1 has no datasets() or batchify()")
final class StackedRowsTest extends DatasetFixture {
  @Test
  void theBatchesAreThoseOfStackingEachSample() {
    Dataset<Pair> pairs =
        Dataset.zip(rows(counting(9, 2, 3)), rows(counting(9)))
            .range(1, 9)
            .subset(7, -2, 0, 0, 3, 5, 1);
    Batchify<Pair> group = Batchify.group(stack, stack);

    List<String> batches = batches(pairs, group);
    assertThat(batches).hasSize(3);
    assertThat(batches).isEqualTo(batches(Dataset.of(pairs.size(), pairs::get), group));
  }

  @Test
  void everyDtypeAndEmptyRowsComeThrough() {
    for (DType dtype : DType.values()) {
      NDArray array = mx.array(new int[] {0, 1, 1, 0}, Shape.of(2, 2), dtype);
      NDArray batch =
          mx.loader(rows(array), stack)
              .batches(List.of(new long[] {1, 0}))
              .build()
              .iterator()
              .next();
      assertThat(batch.dtype()).isEqualTo(dtype);
      assertThat(batch.toIntArray()).isEqualTo(new int[] {1, 0, 0, 1});
    }
    assertThat(
            mx.loader(rows(counting(3, 0)), stack).batchSize(2).build().iterator().next().shape())
        .isEqualTo(Shape.of(2, 0));
  }

  @Test
  void aBadIndexIsNamed() {
    DataLoader<NDArray> loader =
        mx.loader(rows(counting(9)).range(0, 3), stack).batches(List.of(new long[] {1, 5})).build();

    assertFails(LoadException.class, () -> loader.iterator().next(), "Index 5", "size 3");
  }

  @Test
  void aGroupOfTooFewFunctionsIsRefused() {
    Dataset<Items> both =
        mx.datasets().group(List.of(rows(counting(2)), rows(counting(2)))).build();
    DataLoader<Items> loader =
        mx.loader(both, mx.batchify().group(List.of(stack)).build()).batchSize(2).build();

    assertFails(LoadException.class, () -> loader.iterator().next(), "1 batchify functions");
  }

  private List<String> batches(Dataset<Pair> dataset, Batchify<Pair> batchify) {
    List<String> printed = new ArrayList<>();
    for (Pair batch : mx.loader(dataset, batchify).batchSize(3).shuffle(5).workers(2).build()) {
      printed.add(batch.first().shape() + " " + batch.arrays());
    }
    return printed;
  }
}
