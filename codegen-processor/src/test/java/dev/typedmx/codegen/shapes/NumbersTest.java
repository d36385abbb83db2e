package dev.typedmx.codegen.shapes;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.ArrayType;
import dev.typedmx.Extent;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumbersTest {
  private final Random random = new Random(1);

  @Test
  void aSimplifiedSizeHasTheValueOfWhatWasWritten() {
    int compared = 0;
    for (int i = 0; i < 4000; i++) {
      Extent written = draw(3);
      Extent other = draw(2);
      Map<String, Long> sizes = Map.of("n", 1L + random.nextInt(30), "d", 1L + random.nextInt(30));
      long value;
      long otherValue;
      try {
        value = written.value(sizes).orElseThrow();
        otherValue = other.value(sizes).orElseThrow();
      } catch (ArithmeticException dividesByZero) {
        continue;
      }
      if (Numbers.of(written, Size::named) instanceof Size size) {
        compared++;
        assertWithMessage("%s as %s", written, size)
            .that(size.toExtent().value(sizes).orElseThrow())
            .isEqualTo(value);
        Value less = Numbers.less(size, Numbers.of(other, Size::named));
        assertWithMessage("%s < %s", written, other)
            .that(value < otherValue ? less.isFalse() : less.isTrue())
            .isFalse();
      }
    }
    assertThat(compared).isGreaterThan(3000);
  }

  @Test
  void sizesThatAreReachedInDifferentWaysAreEqual() {
    assertThat(size("8 * n * (h - 2) * (w - 2) / ((w - 2) * 8 * (h - 2))")).isEqualTo(size("n"));
    assertThat(size("(h + 2 - 3) / 1 + 1")).isEqualTo(size("h"));
    assertThat(size("(h - 2) / 2 + 1")).isEqualTo(size("h / 2"));
    assertThat(size("(2 * h + 1) / 2").toString()).isEqualTo("h");
  }

  @Test
  void aNameIsEqualOnlyToItselfButAQuotientMayComeOutEven() {
    assertThat(Numbers.equal(size("n"), size("d")).isFalse()).isTrue();
    assertThat(Numbers.equal(size("n"), size("3")).isFalse()).isTrue();
    assertThat(Numbers.equal(size("h / 2"), size("h")).isFalse()).isTrue();
    assertThat(Numbers.equal(size("2 * (h / 2)"), size("h"))).isEqualTo(Open.UNKNOWN);
    assertThat(Numbers.equal(size("h / 2 / 2"), size("h / 4"))).isEqualTo(Open.UNKNOWN);
    assertThat(Numbers.equal(size("heads * (d / heads)"), size("d"))).isEqualTo(Open.UNKNOWN);
    assertThat(Numbers.equal(size("a * (d / a)"), size("d"))).isEqualTo(Open.UNKNOWN);
    assertThat(Numbers.equal(size("13 * (d / 13)"), size("d"))).isEqualTo(Open.UNKNOWN);
  }

  @Test
  void aSizeThatGrowsWithoutEndBecomesUnknown() {
    Value size = size("n");
    for (int i = 0; i < 200; i++) {
      size = Numbers.floorDivide(Numbers.add(size, size("1")), size("3"));
    }
    assertThat(size).isEqualTo(Open.UNKNOWN);
  }

  @Test
  void branchesKeepWhatTheyAgreeOn() {
    assertThat(Value.join(array("float32[n, 3]"), array("float32[n, 4]")))
        .isEqualTo(array("float32[n, ?]"));
    assertThat(Value.join(array("float32[2]"), array("int64[2, 2]"))).isEqualTo(Array.ANY);
  }

  private static Array array(String type) {
    return Array.of(ArrayType.parse(type));
  }

  private static Value size(String extent) {
    return array("[" + extent + "]").shape().entries().get(0);
  }

  private Extent draw(int depth) {
    if (depth > 0 && random.nextInt(5) > 0) {
      return new Extent.Arithmetic(
          draw(depth - 1), "+-*/".charAt(random.nextInt(4)), draw(depth - 1));
    }
    return random.nextBoolean()
        ? new Extent.Fixed(random.nextInt(7))
        : new Extent.Named(random.nextBoolean() ? "n" : "d");
  }
}
