package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.data.Pictures.encode;
import static dev.typedmx.api.data.Pictures.ramp;

import dev.typedmx.DType;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.io.ImageRecord;
import dev.typedmx.api.io.RecordWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnlyOn(line = "2.0", because = "1.9.1 has no datasets()")
final class DatasetBuildersTest extends DatasetFixture {
  @TempDir Path folder;

  @Test
  void everyDtypeComesThrough() {
    for (DType dtype : DType.values()) {
      NDArray item = rows(mx.array(new int[] {0, 1, 1, 0}, Shape.of(2, 2), dtype)).get(mx, 1);
      assertThat(item.dtype()).isEqualTo(dtype);
      assertThat(item.toIntArray()).isEqualTo(new int[] {1, 0});
    }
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
  void arraysThatHaveNoRowsToGiveAreRefused() {
    NDArray sparse = mx.nd().castStorage(mx.array(new float[2], Shape.of(1, 2)), StorageType.CSR);

    assertFails(IllegalArgumentException.class, () -> rows(sparse), "dense");
    assertFails(IllegalArgumentException.class, () -> rows(counting()), "axis");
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

  @Test
  void aGroupPutsTheItemsOfOneOrMoreDatasetsSideBySide() {
    Dataset<Pair> pairs = Dataset.zip(rows(counting(3, 2)), rows(counting(3)));
    Items items = mx.datasets().group(List.of(pairs, rows(counting(3, 4)))).build().get(mx, 2);

    assertThat(items.arrays().toString()).isEqualTo("[[4 5], 2, [ 8  9 10 11]]");
    assertFails(
        IllegalArgumentException.class, mx.datasets().group(List.of())::build, "one or more");
  }

  @Test
  void indicesSelectByPosition() {
    assertThat(pass(mx.datasets().indexed(rows(counting(5)), new long[] {2, 0}).build().items(mx)))
        .isEqualTo("[2] | [0]");
  }

  @Test
  void aLazyTransformMapsEachItem() {
    Dataset<NDArray> squares =
        mx.datasets().lazyTransform(rows(counting(3, 1)), (m, x) -> m.nd().square(x)).build();

    assertThat(pass(squares.items(mx))).isEqualTo("[0] | [1] | [4]");
  }

  @Test
  void anImageRecordHasOneLabelOrSeveral() throws IOException {
    Path rec = folder.resolve("a.rec");
    byte[] png = encode(ramp(2, 1, 5), "png");
    try (RecordWriter writer = RecordWriter.create(rec, Pictures.idx(rec))) {
      writer.write(ImageRecord.of(0, png, 3).toBytes());
      writer.write(ImageRecord.of(1, png, 4, 5).toBytes());
      writer.write(ImageRecord.of(2, Arrays.copyOf(png, 40), 6).toBytes());
    }
    Dataset<Pair> images =
        mx.datasets().imageRecordFile(rec, Pictures.idx(rec)).color(ImageColor.GRAYSCALE).build();

    assertThat(images.get(mx, 0).first().shape()).isEqualTo(Shape.of(1, 2, 1));
    assertThat(images.get(mx, 0).second().toString()).isEqualTo("3.0");
    assertThat(images.get(mx, 1).second().toString()).isEqualTo("[4. 5.]");
    assertFails(UncheckedIOException.class, () -> images.get(mx, 2), rec + ", offset", "cut short");
  }

  @Test
  void imageFilesMayHaveAnyName() throws IOException {
    Path odd = Files.write(folder.resolve("a|b, c.png"), encode(ramp(1, 1, 7), "png"));
    Path text = Files.writeString(folder.resolve("notes.png"), "These are not pixels.");
    Dataset<NDArray> images = mx.datasets().imageSequence(List.of(odd, text)).build();

    assertThat(images.get(mx, 0).toIntArray()).isEqualTo(new int[] {7, 0, 0});
    assertFails(UncheckedIOException.class, () -> images.get(mx, 1), text.toString());
    assertFails(
        IOException.class,
        mx.datasets().imageSequence(List.of(folder.resolve("gone.png")))::build,
        "gone.png");
  }
}
