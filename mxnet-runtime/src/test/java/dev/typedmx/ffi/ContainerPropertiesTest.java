package dev.typedmx.ffi;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.TestScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ContainerPropertiesTest {
  @Property(seed = "1", tries = 400)
  void slicesSelectWhatPythonsDo(
      @ForAll @IntRange(max = 7) int size,
      @ForAll("bounds") Integer start,
      @ForAll("bounds") Integer stop,
      @ForAll("steps") int step) {
    List<Long> plain = LongStream.range(0, size).boxed().toList();
    try (TestScope mx = new TestScope()) {
      assertThat(Adt.of(mx, plain.toArray()).slice(start, stop, step).toArray())
          .isEqualTo(slice(plain, start, stop, step).toArray());
    }
  }

  @Property(seed = "2", tries = 150)
  void itAnswersAsAPlainListDoes(
      @ForAll("lists") List<Object> plain,
      @ForAll("items") Object sought,
      @ForAll @IntRange(min = -8, max = 8) int index) {
    try (TestScope mx = new TestScope()) {
      Adt adt = Adt.of(mx, plain.toArray());

      assertThat(adt.equals(plain)).isTrue();
      assertThat(plain.equals(adt)).isTrue();
      assertThat(adt.hashCode()).isEqualTo(plain.hashCode());
      assertThat(adt.toString()).isEqualTo(plain.toString());
      assertThat(adt.indexOf(sought)).isEqualTo(plain.indexOf(sought));
      assertThat(adt.lastIndexOf(sought)).isEqualTo(plain.lastIndexOf(sought));
      if (index < -plain.size() || index >= plain.size()) {
        assertThrows(IndexOutOfBoundsException.class, () -> adt.get(index));
      } else {
        int at = Math.floorMod(index, plain.size());
        assertThat(adt.get(index)).isEqualTo(plain.get(at));
        assertThat(adt.subList(0, at)).isEqualTo(plain.subList(0, at));
      }
    }
  }

  @Property(seed = "3", tries = 100)
  void aMapAnswersAsAPlainMapDoes(
      @ForAll("maps") Map<Object, Object> plain, @ForAll("items") Object sought) {
    try (TestScope mx = new TestScope()) {
      MXMap map = MXMap.of(mx, plain);

      assertThat(map.equals(plain)).isTrue();
      assertThat(plain.equals(map)).isTrue();
      assertThat(map.hashCode()).isEqualTo(plain.hashCode());
      assertThat(map.keySet()).containsExactlyElementsIn(plain.keySet());
      assertThat(map.get(sought)).isEqualTo(plain.get(sought));
      assertThat(map.containsKey(sought)).isEqualTo(plain.containsKey(sought));
      assertThat(map.containsValue(sought)).isEqualTo(plain.containsValue(sought));
    }
  }

  /** Walks every position in the step's direction, which shares no arithmetic with the class. */
  private static List<Long> slice(List<Long> list, Integer start, Integer stop, int step) {
    long sign = Long.signum(step);
    List<Long> between = new ArrayList<>();
    for (long i : list) {
      if ((start == null || sign * i >= sign * (start < 0 ? start + list.size() : start))
          && (stop == null || sign * i < sign * (stop < 0 ? stop + list.size() : stop))) {
        between.add(step > 0 ? between.size() : 0, i);
      }
    }
    return between.stream().filter(i -> between.indexOf(i) % step == 0).toList();
  }

  @Provide
  Arbitrary<Integer> bounds() {
    return integers(9).injectNull(0.2);
  }

  @Provide
  Arbitrary<Integer> steps() {
    return integers(3).filter(step -> step != 0);
  }

  @Provide
  Arbitrary<Object> items() {
    return keys().injectNull(0.1);
  }

  @Provide
  Arbitrary<List<Object>> lists() {
    return items().list().ofMaxSize(6);
  }

  @Provide
  Arbitrary<Map<Object, Object>> maps() {
    return Arbitraries.maps(keys(), items()).ofMaxSize(6).map(HashMap::new);
  }

  private static Arbitrary<Object> keys() {
    return Arbitraries.of(
        0L,
        1L,
        Long.MIN_VALUE,
        1.0,
        -0.0,
        Double.NaN,
        "",
        "a",
        "a\0b",
        "a\0c",
        "é😀",
        List.of(),
        List.of(1L, "a"),
        Map.of("a", 1L));
  }

  private static Arbitrary<Integer> integers(int reach) {
    return Arbitraries.integers()
        .between(-reach - 1, reach + 1)
        .map(i -> i > reach ? Integer.MAX_VALUE : i < -reach ? Integer.MIN_VALUE : i);
  }
}
