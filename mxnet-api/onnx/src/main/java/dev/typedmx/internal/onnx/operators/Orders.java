package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;
import static java.util.Collections.nCopies;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** Sorting, and the positions of extremes. NaN is the greatest value, and ties keep their order. */
public final class Orders {
  private Orders() {}

  /** The table gives ONNX's operator, and any axis that is implied. */
  public static Tensor position(Call c) {
    Parameters p = c.parameters();
    boolean flat = !p.has("axis") && c.with().size() == 1;
    Tensor data = flat || c.input(0).rank() == 0 ? c.input(0).flat() : c.input(0);
    int axis = data.axis(p.integer("axis", flat ? 0 : 1));
    Tensor found = data.apply(c.with().get(0), attribute("axis", axis));
    if (data.dtype().isFloatingPoint()) {
      Tensor holes = data.apply("IsNaN");
      found =
          holes
              .reduce("ReduceMax", List.of(axis), true)
              .choose(holes.apply("ArgMax", attribute("axis", axis)), found);
    }
    if (!p.flag("keepdims", false)) {
      return found.squeeze(axis);
    }
    return found.rank() == c.resultRank()
        ? found
        : found.reshape(nCopies(c.resultRank(), Size.ONE));
  }

  public static Tensor sort(Call c) {
    return first(c, 0, c.parameters().flag("is_ascend", true)).get(0);
  }

  public static Tensor argsort(Call c) {
    return first(c, 0, c.parameters().flag("is_ascend", true)).get(1);
  }

  public static List<Tensor> topk(Call c) {
    Parameters p = c.parameters();
    List<Tensor> both = first(c, p.integer("k", 1), p.flag("is_ascend", false));
    return switch (p.text("ret_typ", "indices")) {
      case "value" -> both.subList(0, 1);
      case "indices" -> both.subList(1, 2);
      case "both" -> both;
      default -> {
        Tensor data = sorted(c);
        Tensor ones = data.like(1).expand(both.get(1).sizes());
        Tensor mask =
            data.like(0)
                .expand(data.sizes())
                .apply(
                    "ScatterElements", both.get(1), ones, attribute("axis", p.integer("axis", -1)));
        yield List.of(mask.reshape(c.input(0).sizes()));
      }
    };
  }

  private static Tensor sorted(Call c) {
    return c.parameters().isNone("axis") ? c.input(0).flat() : c.input(0);
  }

  /** The first values and their positions, or all for a count of 0. */
  private static List<Tensor> first(Call c, long count, boolean ascending) {
    c.parameters().ignore("dtype");
    Tensor data = sorted(c);
    int axis = data.axis(c.parameters().integer("axis", -1));
    Tensor positions =
        order(key(data), axis, count > 0 ? Size.of(count) : data.size(axis), ascending);
    return List.of(pick(data, axis, positions), positions);
  }

  /** ONNX gives NaN no place. In float64, a float32 has room above its greatest finite value. */
  private static Tensor key(Tensor data) {
    if (!data.dtype().isFloatingPoint()) {
      return data;
    }
    Tensor wide = data.cast(DType.FLOAT64);
    return Formula.of("Where(IsNaN(x), Infinity, Min(x, y))", wide, wide.like(Double.MAX_VALUE));
  }

  static Tensor order(Tensor keys, int axis, Size count, boolean ascending) {
    return keys.applyAll(
            "TopK", 2, vector(count), attribute("axis", axis), attribute("largest", !ascending))
        .get(1);
  }

  static Tensor pick(Tensor data, int axis, Tensor positions) {
    return data.apply("GatherElements", positions, attribute("axis", axis));
  }
}
