package dev.typedmx.internal.onnx.operators;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The operators that give the same elements another shape. */
public final class Reshapes {
  private Reshapes() {}

  /** What a number in a shape can ask for, other than an extent. */
  private enum Code {
    COPY,
    COPY_REST,
    MERGE,
    SPLIT,
    DROP
  }

  public static Tensor classic(Call c) {
    Parameters p = c.parameters();
    if (!p.integers("target_shape").isEmpty() || p.flag("keep_highest", false)) {
      throw p.unsupported("target_shape");
    }
    return coded(
        c,
        p.integers("shape"),
        Map.of(0L, Code.COPY, -2L, Code.COPY_REST, -3L, Code.MERGE, -4L, Code.SPLIT));
  }

  public static Tensor extended(Call c) {
    return coded(
        c,
        c.parameters().integers("newshape"),
        Map.of(
            -2L, Code.COPY, -3L, Code.DROP, -4L, Code.COPY_REST, -5L, Code.MERGE, -6L, Code.SPLIT));
  }

  public static Tensor plain(Call c) {
    return coded(c, c.parameters().integers("newshape"), Map.of());
  }

  private static Tensor coded(Call c, List<Long> shape, Map<Long, Code> codes) {
    Parameters p = c.parameters();
    if (!p.text("order", "C").equals("C")) {
      throw p.unsupported("order");
    }
    boolean reverse = p.flag("reverse", false);
    Iterator<Size> old = inOrder(c.input(0).sizes(), reverse).iterator();
    List<Size> sizes = new ArrayList<>();
    for (Iterator<Long> numbers = inOrder(shape, reverse).iterator(); numbers.hasNext(); ) {
      long number = numbers.next();
      Code code = codes.get(number);
      if (code == null) {
        Refusal.unless(number >= -1, "its shape has the code " + number);
        sizes.add(Size.of(number));
        if (old.hasNext()) {
          old.next();
        }
        continue;
      }
      switch (code) {
        case COPY -> sizes.add(old.next());
        case COPY_REST -> old.forEachRemaining(sizes::add);
        case MERGE -> sizes.add(old.next().times(old.next()));
        case DROP -> old.next();
        case SPLIT -> {
          Size whole = old.next();
          long first = numbers.next();
          long second = numbers.next();
          sizes.add(first < 0 ? whole.over(second) : Size.of(first));
          sizes.add(second < 0 ? whole.over(first) : Size.of(second));
        }
      }
    }
    return c.input(0).reshape(inOrder(sizes, reverse));
  }

  private static <T> List<T> inOrder(List<T> list, boolean reverse) {
    List<T> copy = new ArrayList<>(list);
    if (reverse) {
      Collections.reverse(copy);
    }
    return copy;
  }

  public static Tensor like(Call c) {
    Tensor data = c.input(0);
    Tensor other = c.input(1);
    List<Size> sizes = data.sizes(0, bound(c, "lhs_begin", data, 0));
    sizes.addAll(
        other.sizes(bound(c, "rhs_begin", other, 0), bound(c, "rhs_end", other, other.rank())));
    sizes.addAll(data.sizes(bound(c, "lhs_end", data, data.rank()), data.rank()));
    return data.reshape(sizes);
  }

  private static int bound(Call c, String key, Tensor data, int fallback) {
    long axis = c.parameters().integer(key, fallback);
    return (int) (axis < 0 ? axis + data.rank() : axis);
  }

  /** The shape is an array, in which ONNX knows 0 and -1, and fails on the other codes. */
  public static Tensor dynamic(Call c) {
    return c.input(0).apply("Reshape", Indexing.whole(c.input(1))).ofRank((int) c.settled(1, 0));
  }
}
