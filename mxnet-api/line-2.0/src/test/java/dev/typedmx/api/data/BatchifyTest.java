package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.Triple;
import dev.typedmx.api.BatchFunction;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.OnlyOn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1 has no batchify()")
final class BatchifyTest extends DatasetFixture {
  private final Batchify<NDArray> pad = mx.batchify().pad().padVal(-1).build();

  @Test
  void stackAddsAFirstAxisForEveryDtype() {
    for (DType dtype : DType.values()) {
      NDArray batch =
          stack.apply(
              mx, List.of(mx.array(new int[] {1, 0}, dtype), mx.array(new int[] {0, 1}, dtype)));
      assertThat(batch.dtype()).isEqualTo(dtype);
      assertThat(batch.shape()).isEqualTo(Shape.of(2, 2));
      assertThat(batch.toIntArray()).isEqualTo(new int[] {1, 0, 0, 1});
    }
    assertThat(stack.apply(mx, List.of(counting(), counting())).shape()).isEqualTo(Shape.of(2));
  }

  @Test
  void paddingNeitherOverflowsNorTurnsNumbersToTrue() {
    Class<IllegalArgumentException> refused = IllegalArgumentException.class;
    Batchify<NDArray> half = mx.batchify().pad().padVal(-1e9).dtype(DType.FLOAT16).build();
    Batchify<NDArray> mask = mx.batchify().pad().padVal(-1).dtype(DType.BOOL).build();
    Batchify<NDArray> endless = mx.batchify().pad().padVal(Double.NEGATIVE_INFINITY).build();

    assertFails(refused, () -> Batchify.rows(mx, half, new int[1], new int[2]), "padVal -1.0E9");
    assertFails(refused, () -> Batchify.rows(mx, mask, new int[1], new int[2]), "padVal -1");
    assertFails(refused, () -> Batchify.rows(mx, half, new int[] {70000}), "float16", "70000");
    assertFails(refused, () -> Batchify.rows(mx, mask, new int[] {2}), "bool", "2");
    assertThat(pass(List.of(Batchify.rows(mx, endless, new float[0], new float[1]))))
        .isEqualTo("[-Infinity, 0]");
  }

  @Test
  void sparseSamplesKeepTheirValues() {
    NDArray sparse =
        mx.nd().castStorage(mx.array(new float[] {0, 5, 0, 7}, Shape.of(2, 2)), StorageType.CSR);

    assertThat(stack.apply(mx, List.of(sparse)).toIntArray()).isEqualTo(new int[] {0, 5, 0, 7});
    assertThat(pad.apply(mx, List.of(sparse)).toIntArray()).isEqualTo(new int[] {0, 5, 0, 7});
  }

  @Test
  void emptyOrRaggedInputIsAClearError() {
    Class<IllegalArgumentException> refused = IllegalArgumentException.class;
    List<NDArray> mixed = List.of(counting(2), mx.array(new float[2]));

    assertFails(refused, () -> stack.apply(mx, List.of()), "at least one sample");
    assertFails(refused, () -> pad.apply(mx, List.of()), "at least one sample");
    assertFails(refused, () -> Batchify.group(pad, pad).apply(mx, List.of()), "at least one");
    assertFails(
        refused, () -> stack.apply(mx, List.of(counting(2), counting(3))), "sample 1 has (3,)");
    assertFails(refused, () -> pad.apply(mx, List.of(counting(2), counting(2, 2))), "same axes");
    assertFails(refused, () -> stack.apply(mx, mixed), "INT32", "FLOAT32");
    assertFails(refused, () -> pad.apply(mx, mixed), "set the option dtype");
    assertFails(refused, mx.batchify().pad().roundTo(0)::build, "roundTo");
  }

  @Test
  void roundToRoundsUpAndLosesNothing() {
    NDArray batch =
        Batchify.rows(
            mx,
            mx.batchify().pad().padVal(-1).roundTo(4).build(),
            new float[] {1, 2, 3},
            new float[] {4, 5, 6, 7, 8});

    assertThat(batch.shape()).isEqualTo(Shape.of(2, 8));
    assertThat(batch.toIntArray())
        .isEqualTo(new int[] {1, 2, 3, -1, -1, -1, -1, -1, 4, 5, 6, 7, 8, -1, -1, -1});
  }

  @Test
  void padPutsEachElementInItsPlaceForAnyShapes() {
    Random random = new Random(1);
    for (int trial = 0; trial < 80; trial++) {
      int ndim = trial % 8;
      long[][] shapes = {
        random.longs(ndim, trial % 5 == 0 ? 0 : 1, 4).toArray(), random.longs(ndim, 1, 4).toArray()
      };
      NDArray batch = pad.apply(mx, List.of(counting(shapes[0]), counting(shapes[1])));
      int[] values = batch.toIntArray();
      int[] next = new int[2];
      for (int i = 0; i < values.length; i++) {
        int sample = i / (values.length / 2);
        boolean inside = true;
        long rest = i;
        for (int axis = ndim - 1; axis >= 0; axis--) {
          inside &= rest % batch.shape().get(axis + 1) < shapes[sample][axis];
          rest /= batch.shape().get(axis + 1);
        }
        assertThat(values[i]).isEqualTo(inside ? next[sample]++ : -1);
      }
      assertThat(next[0]).isEqualTo((int) Shape.of(shapes[0]).size());
    }
  }

  @Test
  void raggedSamplesMayShareAZeroExtent() {
    assertThat(pad.apply(mx, List.of(counting(0, 2), counting(0, 3))).shape())
        .isEqualTo(Shape.of(2, 0, 3));
  }

  @Test
  void dtypeConvertsAndAValueThatDoesNotFitIsRefused() {
    List<NDArray> bytes =
        List.of(mx.array(new int[] {200}, DType.UINT8), mx.array(new int[2], DType.UINT8));
    NDArray batch = mx.batchify().pad().padVal(-1).dtype(DType.INT16).build().apply(mx, bytes);

    assertThat(batch.toShortArray()).isEqualTo(new short[] {200, -1, 0, 0});
    assertThat(batch.dtype()).isEqualTo(DType.INT16);
    assertFails(IllegalArgumentException.class, () -> pad.apply(mx, bytes), "uint8 cannot hold");
    assertFails(
        IllegalArgumentException.class,
        () -> mx.batchify().pad().padVal(0.5).build().apply(mx, bytes),
        "0.5");
    assertFails(
        IllegalArgumentException.class,
        () -> mx.batchify().pad().dtype(DType.INT8).build().apply(mx, bytes),
        "200");
  }

  @Test
  void lengthsComeWithTheBatch() {
    BatchFunction<NDArray, Pair> measured = mx.batchify().padWithLengths().build();
    Triple batch =
        Batchify.groupToTriple(measured, stack)
            .apply(
                mx, List.of(new Pair(counting(1), counting()), new Pair(counting(3), counting())));

    assertThat(batch.first().toIntArray()).isEqualTo(new int[] {0, 0, 0, 0, 1, 2});
    assertThat(batch.second().toLongArray()).isEqualTo(new long[] {1, 3});
    assertThat(batch.third().shape()).isEqualTo(Shape.of(2));
  }

  @Test
  void javaArraysKeepTheirType() {
    assertThat(Batchify.rows(mx, stack, new long[][] {{1L << 60}}).toLongArray())
        .isEqualTo(new long[] {1L << 60});
    assertThat(Batchify.rows(mx, stack, new int[][] {{1}}).dtype()).isEqualTo(DType.INT32);
    assertThat(Batchify.rows(mx, stack, new double[][] {{0.1}}).item()).isEqualTo(0.1);
  }

  @Test
  void samplesWithUnequalFieldCountsAreNotRegrouped() {
    Batchify<Items> group = mx.batchify().group(List.of(stack, stack)).build();
    NDArray a = counting(1);

    assertFails(
        IllegalArgumentException.class,
        () -> group.apply(mx, List.of(new Items(List.of(a, a, a)), new Items(List.of(a)))),
        "sample 0 has 3 arrays");
  }

  @Test
  void functionsSurviveSerializationAgainAndAgain() throws Exception {
    Batchify<Items> group = copy(copy(mx.batchify().group(List.of(pad, stack)).build()));
    Batchify<Triple> three = copy(Batchify.group(stack, stack, pad));
    NDArray one = counting(1);
    NDArray two = counting(2);

    Items batch =
        group.apply(mx, List.of(new Items(List.of(one, one)), new Items(List.of(two, one))));
    assertThat(batch.get(0).toIntArray()).isEqualTo(new int[] {0, -1, 0, 1});
    assertThat(three.apply(mx, List.of(new Triple(one, one, two))).third().shape())
        .isEqualTo(Shape.of(1, 2));
  }

  @Test
  void batchSizeDoesNotSetTheNumberOfThreads() throws IOException {
    List<NDArray> samples = Collections.nCopies(500, counting(2));
    long before = threads();
    stack.apply(mx, samples);
    pad.apply(mx, samples);

    assertThat(threads()).isLessThan(before + 20);
  }

  private static long threads() throws IOException {
    try (Stream<Path> tasks = Files.list(Path.of("/proc/self/task"))) {
      return tasks.count();
    }
  }

  @SuppressWarnings("unchecked") // What is read back has the type of what was written.
  private static <T> T copy(T function) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(function);
    }
    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
