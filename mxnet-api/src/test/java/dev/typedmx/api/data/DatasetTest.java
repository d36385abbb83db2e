package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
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
  void changingAnItemLeavesTheDatasetAlone() {
    Dataset<NDArray> dataset = rows(counting(2, 2));
    dataset.get(mx, 0).copyFrom(new int[] {9, 9});

    assertThat(dataset.get(mx, 0).toIntArray()).isEqualTo(new int[] {0, 1});
  }

  @Test
  void zipPutsItemsSideBySide() {
    Dataset<Pair> pairs = Dataset.zip(rows(counting(3, 2)), rows(counting(3)));

    assertThat(pairs.get(mx, 2).arrays().toString()).isEqualTo("[[4 5], 2]");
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
  }

  @Test
  void subsetsSelectByPosition() {
    Dataset<NDArray> all = rows(counting(5));

    assertThat(text(all.subset(3, -1, 3))).isEqualTo("343");
    assertThat(text(all.range(1, 4))).isEqualTo("123");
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
}
