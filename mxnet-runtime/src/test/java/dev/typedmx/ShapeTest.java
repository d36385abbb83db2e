package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShapeTest {
  @Test
  void isAnImmutableValueThatPrintsAsATuple() {
    long[] extents = {2, 3};
    Shape shape = Shape.of(extents);
    extents[0] = 9;
    shape.toArray()[1] = 9;

    assertThat(shape).isEqualTo(Shape.of(2, 3));
    assertThat(shape.get(-1)).isEqualTo(3);
    assertThat(List.of(Shape.of(), Shape.of(3), shape).toString()).isEqualTo("[(), (3,), (2, 3)]");
    assertThrows(IndexOutOfBoundsException.class, () -> shape.get(2));
  }

  @Test
  void sizeRefusesNegativeExtentsAndOverflowEvenBesideAZero() {
    assertThat(Shape.of().size()).isEqualTo(1);
    assertThat(Shape.of(4, 0).size()).isEqualTo(0);
    for (Shape bad :
        List.of(Shape.of(-1, -1), Shape.of(1L << 32, 1L << 32), Shape.of(0, 1L << 40, 1L << 40))) {
      assertThrows(IllegalArgumentException.class, bad::size);
    }
  }
}
