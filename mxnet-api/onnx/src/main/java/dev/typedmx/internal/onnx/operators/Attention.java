package dev.typedmx.internal.onnx.operators;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;

/**
 * The products of attention. A projection has the axes time, batch, and heads by parts by width.
 */
public final class Attention {
  private Attention() {}

  public static Tensor divideByRootOfWidth(Call c) {
    return byRootOfWidth(c.input(0));
  }

  public static Tensor selfScores(Call c) {
    return scores(part(c, 0, 0, 3), part(c, 0, 1, 3));
  }

  public static Tensor selfValues(Call c) {
    return values(c, part(c, 0, 2, 3));
  }

  public static Tensor crossScores(Call c) {
    return scores(part(c, 0, 0, 1), part(c, 1, 0, 2));
  }

  public static Tensor crossValues(Call c) {
    return values(c, part(c, 0, 1, 2));
  }

  private static Tensor byRootOfWidth(Tensor data) {
    return data.over(data.size(-1).scalar(data.graph(), data.dtype()).apply("Sqrt"));
  }

  private static Tensor scores(Tensor queries, Tensor keys) {
    return byRootOfWidth(queries).apply("MatMul", keys.transpose(0, 2, 1));
  }

  private static Tensor values(Call c, Tensor values) {
    Tensor mixed = c.input(1).apply("MatMul", values).transpose(1, 0, 2);
    return mixed.reshape(c.input(1).size(1), c.input(0).size(1), Size.REST);
  }

  /** One part of a projection, with the axes batch by heads, time and width. */
  private static Tensor part(Call c, int input, int part, int parts) {
    Tensor all = c.input(input);
    Size rows = all.size(1).times(c.parameters().integer("heads"));
    return all.reshape(all.size(0), rows, Size.of(parts), Size.REST).at(2, part).transpose(1, 0, 2);
  }
}
