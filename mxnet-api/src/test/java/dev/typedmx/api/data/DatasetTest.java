package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class DatasetTest extends DatasetFixture {
  @Test
  void anArraysRowsAreItsItems() {
    Dataset<NDArray> dataset = rows(counting(3, 2));

    assertThat(dataset.size()).isEqualTo(3);
    assertThat(dataset.get(mx, 1).toIntArray()).isEqualTo(new int[] {2, 3});
    assertThat(dataset.get(mx, -1).toIntArray()).isEqualTo(new int[] {4, 5});
    assertThat(dataset.get(mx, -3).toIntArray()).isEqualTo(new int[] {0, 1});
  }

  @Test
  void anIndexOutOfBoundsIsNamedWithTheSize() {
    Dataset<NDArray> dataset = rows(counting(3));

    assertFails(IndexOutOfBoundsException.class, () -> dataset.get(mx, 3), "Index 3", "size 3");
    assertFails(IndexOutOfBoundsException.class, () -> dataset.get(mx, -4), "Index -4", "size 3");
    assertFails(IndexOutOfBoundsException.class, () -> dataset.subset(0, 7), "Index 7", "size 3");
    assertFails(IndexOutOfBoundsException.class, () -> dataset.range(1, 4), "[1, 4)", "size 3");
  }

  @Test
  void aFieldOfOneElementStaysAnArray() {
    assertThat(rows(counting(3, 1)).get(mx, 2).shape()).isEqualTo(Shape.of(1));
    assertThat(rows(counting(3)).get(mx, 2).shape()).isEqualTo(Shape.of());
  }

  @Test
  void everyDtypeComesThrough() {
    for (DType dtype : DType.values()) {
      NDArray item = rows(mx.array(new int[] {0, 1, 1, 0}, Shape.of(2, 2), dtype)).get(mx, 1);
      assertThat(item.dtype()).isEqualTo(dtype);
      assertThat(item.toIntArray()).isEqualTo(new int[] {1, 0});
    }
  }

  @Test
  void emptyArraysAreDatasetsToo() {
    assertThat(rows(counting(0, 2)).items(mx)).isEmpty();
    assertThat(rows(counting(2, 0)).get(mx, 1).shape()).isEqualTo(Shape.of(0));
  }

  @Test
  void iterationGivesTheItemsInOrderEachTime() {
    Iterable<NDArray> items = rows(counting(3)).items(mx);
    List<Double> seen = new ArrayList<>();
    items.forEach(item -> seen.add(item.item()));
    items.forEach(item -> seen.add(item.item()));

    assertThat(seen).containsExactly(0.0, 1.0, 2.0, 0.0, 1.0, 2.0).inOrder();
  }

  @Test
  void theDatasetOutlivesItsArrayButNotItsScope() {
    MX inner = mx.child();
    NDArray array = counting(3);
    Dataset<NDArray> dataset = inner.datasets().ndArray(array).build();
    array.close();
    assertThat(dataset.get(mx, 2).item()).isEqualTo(2);

    inner.close();
    assertFails(IllegalStateException.class, () -> dataset.get(mx, 2), "closed");
  }

  @Test
  void changingAnItemLeavesTheDatasetAlone() {
    Dataset<NDArray> dataset = rows(counting(2, 2));
    dataset.get(mx, 0).copyFrom(new int[] {9, 9});

    assertThat(dataset.get(mx, 0).toIntArray()).isEqualTo(new int[] {0, 1});
  }

  @Test
  void arraysThatHaveNoRowsToGiveAreRefused() {
    NDArray sparse = mx.nd().castStorage(mx.array(new float[2], Shape.of(1, 2)), StorageType.CSR);

    assertFails(IllegalArgumentException.class, () -> rows(sparse), "dense");
    assertFails(IllegalArgumentException.class, () -> rows(counting()), "axis");
  }

  @Test
  void zipAndGroupPutItemsSideBySide() {
    Dataset<Pair> pairs = Dataset.zip(rows(counting(3, 2)), rows(counting(3)));
    Items items = mx.datasets().group(List.of(pairs, rows(counting(3, 4)))).build().get(mx, 2);

    assertThat(items.arrays().toString()).isEqualTo("[[4 5], 2, [ 8  9 10 11]]");
    assertThat(
            Dataset.zip(rows(counting(1)), rows(counting(1)), rows(counting(1, 2)))
                .get(mx, 0)
                .third()
                .toIntArray())
        .isEqualTo(new int[] {0, 1});
  }

  @Test
  void aGroupNeedsDatasetsOfOneSize() {
    assertFails(
        IllegalArgumentException.class,
        () -> Dataset.zip(rows(counting(3)), rows(counting(4))),
        "[3, 4]");
    assertFails(
        IllegalArgumentException.class, mx.datasets().group(List.of())::build, "one or more");
  }

  @Test
  void subsetsSelectByPosition() {
    Dataset<NDArray> all = rows(counting(5));

    assertThat(text(all.subset(3, -1, 3))).isEqualTo("343");
    assertThat(text(all.range(1, 4))).isEqualTo("123");
    assertThat(text(mx.datasets().indexed(all, new long[] {2, 0}).build())).isEqualTo("20");
  }

  @Test
  void javaCodeLeavesOnlyTheItemBehind() {
    Dataset<NDArray> squares =
        Dataset.of(4, (m, i) -> m.nd().square(m.array(new float[] {(float) i})));
    long before = MX.liveHandles();

    assertThat(squares.get(mx, -1).item()).isEqualTo(9);
    assertThat(MX.liveHandles()).isAtMost(before + 1);
  }

  @Test
  void anArrayOfAnotherScopeIsCopiedAndNotTaken() {
    NDArray kept = counting(2);
    try (MX inner = mx.child()) {
      assertThat(Dataset.of(1, (m, i) -> kept).get(inner, 0).toIntArray())
          .isEqualTo(new int[] {0, 1});
    }

    assertThat(kept.isClosed()).isFalse();
  }

  private String text(Dataset<NDArray> dataset) {
    StringBuilder text = new StringBuilder();
    dataset.items(mx).forEach(text::append);
    return text.toString();
  }

  @Test
  void theRowsAreThoseOfTheArraysLastWrite() {
    NDArray array = counting(3);
    Dataset<NDArray> dataset = rows(array);
    array.copyFrom(new int[] {4, 5, 6});
    assertThat(dataset.get(mx, 0).item()).isEqualTo(4);

    mx.np().add(array, 10, o -> o.out(array));
    array.close();
    assertThat(dataset.get(mx, 2).item()).isEqualTo(16);
  }
}
