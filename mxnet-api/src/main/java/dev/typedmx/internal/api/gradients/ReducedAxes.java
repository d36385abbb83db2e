package dev.typedmx.internal.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The axes that a call reduces, by the conventions of NumPy's operators or of the classic ones. */
final class ReducedAxes {
  private final Shape shape;
  private final boolean[] reduced;

  ReducedAxes(Request request) {
    Parameters p = new Parameters(request);
    shape = request.inputs().get(0).shape();
    reduced = new boolean[shape.ndim()];
    boolean classic = Group.REDUCES_ALL_FOR_NO_AXES.has(request.operator().name());
    if (!p.has("axis") || (classic && p.integers("axis").length == 0)) {
      Arrays.fill(reduced, true);
    } else {
      boolean exclude = p.flag("exclude", false);
      Arrays.fill(reduced, exclude);
      for (long axis : Extents.distinctAxes(shape, p.integers("axis"))) {
        reduced[(int) axis] = !exclude;
      }
    }
  }

  /** A result of the call, with the reduced axes kept so that it broadcasts to the input. */
  NDArray aligned(StepScope s, NDArray result) {
    LongStream extents =
        IntStream.range(0, shape.ndim()).mapToLong(i -> reduced[i] ? 1 : shape.get(i));
    return s.np.reshape(result, Shape.of(extents.toArray()));
  }

  /** An array like the input, as a matrix with a row for each result. */
  NDArray rows(StepScope s, NDArray a) {
    long[] order = LongStream.concat(axes(false), axes(true)).toArray();
    boolean inOrder = IntStream.range(0, order.length).allMatch(i -> order[i] == i);
    return s.np.reshape(inOrder ? a : s.np.transpose(a, order), Shape.of(size(false), size(true)));
  }

  private long size(boolean ofReduced) {
    return axes(ofReduced).map(axis -> shape.get((int) axis)).reduce(1, (a, b) -> a * b);
  }

  private LongStream axes(boolean ofReduced) {
    return IntStream.range(0, shape.ndim()).filter(i -> reduced[i] == ofReduced).asLongStream();
  }
}
