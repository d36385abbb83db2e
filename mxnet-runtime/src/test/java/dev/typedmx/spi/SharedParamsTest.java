package dev.typedmx.spi;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.typedmx.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Calls with the same parameters share them, which must never show. */
final class SharedParamsTest {
  private static final class Plain extends Params {}

  @Test
  void aPutChangesOnlyItsOwnParameters() {
    IntStream.range(0, 4).parallel().forEach(seed -> putAtRandom(new Random(seed)));
  }

  private static void putAtRandom(Random random) {
    List<Plain> all = new ArrayList<>();
    List<Map<String, String>> expected = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      all.add(new Plain());
      expected.add(new LinkedHashMap<>());
    }
    for (int i = 0; i < 10_000; i++) {
      int which = random.nextInt(all.size());
      // The first two have one hash code.
      String key = List.of("Aa", "BB", "c").get(random.nextInt(3));
      long value = random.nextInt(3) + (random.nextInt(2) * 0x1_0000_0001L);
      all.get(which).putLong(key, value);
      expected.get(which).put(key, Long.toString(value));
    }
    for (int i = 0; i < all.size(); i++) {
      assertThat(all.get(i).toMap()).containsExactlyEntriesIn(expected.get(i)).inOrder();
    }
  }

  @Test
  void aTupleOfAnyLengthIsWrittenAlikeInEachForm() {
    for (int length = 1; length < 14; length++) {
      long[] values = LongStream.range(0, length).map(i -> i * i).toArray();
      String text = LongStream.of(values).mapToObj(Long::toString).collect(joining(",", "(", ")"));
      Plain params = new Plain();
      params.putLongs("array", values);
      params.putLongs("varargs", values[0], Arrays.copyOfRange(values, 1, length));
      params.putShape("shape", Shape.of(values));
      assertThat(params.toMap()).containsExactly("array", text, "varargs", text, "shape", text);
    }
  }

  @Test
  void theTwoZerosStayApart() {
    Plain positive = new Plain();
    Plain negative = new Plain();
    positive.putDouble("x", 0.0);
    negative.putDouble("x", -0.0);
    assertThat(positive.toMap()).containsExactly("x", "0");
    assertThat(negative.toMap()).containsExactly("x", "-0");
  }
}
