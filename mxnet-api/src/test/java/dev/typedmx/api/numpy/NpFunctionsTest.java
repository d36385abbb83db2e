package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.NpSumOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the comparison with NumPy cannot show: names, ownership and {@code out}. */
final class NpFunctionsTest {
  private final MX mx = MX.open();
  private final Np np = mx.np();
  private final NDArray ints = mx.array(new int[] {7, -3, 4, 0});

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  @OnlyOn(line = "2.0", because = "OlderLineTest checks which of them 1.9.1 lacks")
  void everyFunctionOfPythonHasItsMethod() throws IOException {
    Pattern underscore = Pattern.compile("_(.?)");
    List<String> names =
        Files.readAllLines(Path.of("src/test/resources/python-names/np.txt")).stream()
            .map(
                name ->
                    underscore.matcher(name).replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT)))
            .distinct()
            .toList();

    assertThat(names.size()).isAtLeast(206);
    assertThat(TypedMethod.BY_NAME.keySet()).containsAtLeastElementsIn(names);
  }

  @Test
  void anEmptyAxisHasNoExtremeFromEitherEnd() {
    NDArray empty = mx.np().zeros(Shape.of(2, 0));
    for (int axis : new int[] {1, -1}) {
      assertThrows(
          IllegalArgumentException.class,
          () -> mx.np().max(empty, o -> o.axis(axis).keepdims(true)));
      assertThrows(
          IllegalArgumentException.class,
          () -> mx.np().min(empty, o -> o.axis(axis).keepdims(true)));
    }
  }

  @Test
  void onlyResultsOutliveACallOfSeveralSteps() {
    long before = MX.liveHandles();

    NDArray rest = np.mod(ints, 2);
    List<NDArray> halves = np.split(ints, 2);
    assertThat(np.allclose(ints, ints)).isTrue();

    assertThat(MX.liveHandles()).isEqualTo(before + 3);
    mx.close();
    assertThat(rest.isClosed()).isTrue();
    assertThat(halves.get(1).isClosed()).isTrue();
  }

  @Test
  void aRefusedCallLeavesNothingBehind() {
    long before = MX.liveHandles();

    assertThrows(IllegalArgumentException.class, () -> np.power(ints, ints));

    assertThat(MX.liveHandles()).isEqualTo(before);
  }

  @Test
  void aResultIsNeverItsInput() {
    try (MX child = mx.child()) {
      assertThat(child.np().sharesMemory(child.np().around(ints), ints)).isFalse();
      assertThat(child.np().sharesMemory(child.np().pad(ints, 0), ints)).isFalse();
    }
    assertThat(ints.isClosed()).isFalse();
    assertThat(np.sharesMemory(ints, ints.asReadOnly())).isTrue();
  }

  @Test
  void outReceivesTheResultAndKeepsItsOwner() {
    NDArray out = np.zerosLike(ints);

    try (MX child = mx.child()) {
      assertThat(child.np().mod(ints, 3, o -> o.out(out))).isSameInstanceAs(out);
      assertThat(child.np().add(out, 10, o -> o.out(out))).isSameInstanceAs(out);
      assertThat(child.np().around(out, o -> o.out(out))).isSameInstanceAs(out);
    }

    assertThat(out.toIntArray()).asList().containsExactly(11, 10, 11, 10).inOrder();
  }

  @Test
  void anOutThatDoesNotFitIsRefusedAndUnchanged() {
    NDArray whole = np.onesLike(ints);
    NDArray longer = np.ones(Shape.of(5));

    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> np.mod(ints, 2.5, o -> o.out(whole))))
        .hasMessageThat()
        .contains("but out is int32");
    assertThrows(IllegalArgumentException.class, () -> np.add(ints, ints, o -> o.out(longer)));
    assertThat(np.sum(whole).item()).isEqualTo(4);
    assertThat(np.sum(longer).item()).isEqualTo(5);
  }

  @Test
  void aResultIsConvertedToTheDtypeOfOut() {
    NDArray total = mx.array(new float[] {1, 2});
    NDArray thirds = mx.array(new double[2]);

    assertThat(np.add(total, mx.array(new double[] {0.5, 1}), o -> o.out(total)))
        .isSameInstanceAs(total);
    np.divide(mx.array(new int[] {1, 2}), 3, o -> o.out(thirds));

    assertThat(total.toFloatArray()).isEqualTo(new float[] {1.5f, 3});
    assertThat(thirds.toDoubleArray()).isEqualTo(new double[] {1.0 / 3, 2.0 / 3});
  }

  @Test
  void aReductionIsConvertedToTheDtypeOfOut() {
    NDArray a = mx.array(new int[] {0, 0, 1});
    NDArray real = np.zeros(Shape.of(), o -> o.dtype(DType.FLOAT64));
    NDArray whole = np.zeros(Shape.of(), o -> o.dtype(DType.INT32));

    assertThat(np.mean(a, o -> o.out(real)).item()).isEqualTo(1.0 / 3);
    assertThat(np.quantile(a, 0.55, o -> o.out(real)).item()).isWithin(1e-15).of(0.1);
    assertThat(np.max(a, o -> o.out(real)).item()).isEqualTo(1);
    assertThat(np.argmax(a, o -> o.out(whole)).item()).isEqualTo(2);
    assertThat(np.sum(a, o -> o.out(whole)).item()).isEqualTo(1);
    assertThrows(IllegalArgumentException.class, () -> np.mean(a, o -> o.out(whole)));
  }

  @Test
  void optionsCannotBeKeptForLater() {
    List<NpSumOptions> kept = new ArrayList<>();
    np.sum(ints, kept::add);

    assertThrows(IllegalStateException.class, () -> kept.get(0).axis(0));
  }

  @Test
  void anyEndsOfASequenceArriveIntact() {
    Random random = new Random(4);
    for (int i = 0; i < 200; i++) {
      double start = Math.scalb(random.nextDouble(), random.nextInt(200) - 100);
      double stop = -random.nextDouble();

      double[] points = np.linspace(start, stop, 7, o -> o.dtype(DType.FLOAT64)).toDoubleArray();

      assertThat(new double[] {points[0], points[6]}).isEqualTo(new double[] {start, stop});
    }
  }
}
