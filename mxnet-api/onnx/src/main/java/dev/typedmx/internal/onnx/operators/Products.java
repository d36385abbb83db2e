package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static java.util.stream.Collectors.joining;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Products of matrices and tensors. */
public final class Products {
  private Products() {}

  public static Tensor matmul(Call c) {
    return matmul(c.promoted(0), c.promoted(1));
  }

  static Tensor matmul(Tensor a, Tensor b) {
    int vectors = (a.rank() == 1 ? 1 : 0) + (b.rank() == 1 ? 1 : 0);
    return a.apply("MatMul", b).ofRank(Math.max(2, Math.max(a.rank(), b.rank())) - vectors);
  }

  /** A product of stacks of matrices, perhaps scaled, and perhaps with a third input added. */
  public static Tensor batched(Call c) {
    Parameters p = c.parameters();
    long rows = p.integer("axis", -2);
    Tensor a = c.input(0).moveAxis(rows, -2);
    Tensor b = c.input(1).moveAxis(rows, -2);
    Tensor product =
        matmul(
                p.flag("transpose_a", false) ? a.moveAxis(-1, -2) : a,
                p.flag("transpose_b", false) ? b.moveAxis(-1, -2) : b)
            .times(p.real("alpha", 1))
            .moveAxis(-2, rows);
    return c.operands().size() == 2 ? product : product.plus(c.input(2).times(p.real("beta", 1)));
  }

  public static Tensor classicDot(Call c) {
    Parameters p = c.parameters();
    return contract(
        c,
        List.of(p.flag("transpose_a", false) ? 0L : -1L),
        List.of(p.flag("transpose_b", false) ? -1L : 0L));
  }

  public static Tensor dot(Call c) {
    return c.input(0).rank() == 0 || c.input(1).rank() == 0
        ? c.promoted(0).times(c.promoted(1))
        : contract(c, List.of(-1L), List.of(c.input(1).rank() == 1 ? 0L : -2L));
  }

  public static Tensor tensordot(Call c) {
    Parameters p = c.parameters();
    if (!p.has("axes")) {
      return contract(c, p.integers("a_axes_summed"), p.integers("b_axes_summed"));
    }
    long count = c.input(0).rank() == 0 || c.input(1).rank() == 0 ? 0 : p.integer("axes");
    return contract(
        c,
        LongStream.range(-count, 0).boxed().toList(),
        LongStream.range(0, count).boxed().toList());
  }

  private static Tensor contract(Call c, List<Long> ofFirst, List<Long> ofSecond) {
    List<Size> sizes = new ArrayList<>();
    Tensor first = matrix(c.promoted(0), ofFirst, sizes);
    Tensor second = matrix(c.promoted(1), ofSecond, sizes);
    Tensor product = first.apply("MatMul", second.transpose(1, 0));
    return product.reshape(sizes);
  }

  /** The summed axes become the columns. The extents of the others are added to a list. */
  private static Tensor matrix(Tensor data, List<Long> summed, List<Size> left) {
    List<Integer> columns = summed.stream().map(data::axis).toList();
    List<Integer> order = data.axes();
    order.removeAll(columns);
    List<Size> rows = order.stream().map(data::size).toList();
    left.addAll(rows);
    order.addAll(columns);
    return data.transpose(order)
        .reshape(Size.product(rows), Size.product(columns.stream().map(data::size).toList()));
  }

  /**
   * Every axis gets a letter, and numbers are multiplied in apart: ONNX Runtime dies on the rest.
   */
  public static Tensor einsum(Call c) {
    c.parameters().ignore("optimize");
    String equation = c.parameters().text("subscripts", "").replace(" ", "");
    List<String> sides = List.of(equation.split("->", -1));
    List<String> terms = List.of(sides.get(0).split(",", -1));
    String spare = letters(letter -> equation.indexOf(letter) < 0);
    List<String> spelled = new ArrayList<>();
    List<Argument> arguments = new ArrayList<>();
    List<Tensor> factors = new ArrayList<>();
    int open = 0;
    for (int i = 0; i < terms.size(); i++) {
      Tensor operand = c.promoted(i);
      int unnamed = operand.rank() - terms.get(i).replace("...", "").length();
      open = Math.max(open, unnamed);
      if (operand.rank() == 0) {
        factors.add(operand);
      } else {
        spelled.add(terms.get(i).replace("...", spare.substring(spare.length() - unnamed)));
        arguments.add(operand);
      }
    }
    String result =
        sides.size() > 1
            ? sides.get(1)
            : "..."
                + letters(letter -> equation.chars().filter(other -> other == letter).count() == 1);
    // ONNX Runtime would round the sums along axes that one integer operand has alone.
    String lone =
        letters(
            letter ->
                !c.dtype().isFloatingPoint()
                    && result.indexOf(letter) < 0
                    && terms.stream().filter(term -> term.indexOf(letter) >= 0).count() == 1);
    if (!arguments.isEmpty()) {
      arguments.add(
          attribute(
              "equation",
              String.join(",", spelled)
                  + "->"
                  + result.replace("...", spare.substring(spare.length() - open))
                  + lone));
      Tensor all =
          c.graph().add("Einsum", 1, arguments).get(0).ofRank(c.resultRank() + lone.length());
      factors.add(all.reduce("ReduceSum", all.axes().subList(c.resultRank(), all.rank()), false));
    }
    return factors.stream().reduce(Tensor::times).orElseThrow();
  }

  private static String letters(IntPredicate wanted) {
    return IntStream.rangeClosed('A', 'z')
        .filter(wanted.and(Character::isLetter))
        .mapToObj(Character::toString)
        .collect(joining());
  }

  public static Tensor kron(Call c) {
    int rank = c.resultRank();
    List<Size> first = new ArrayList<>();
    List<Size> second = new ArrayList<>();
    List<Size> sizes = new ArrayList<>();
    for (int axis = 0; axis < rank; axis++) {
      Size a = Shapes.ofRank(c.input(0), rank).size(axis);
      Size b = Shapes.ofRank(c.input(1), rank).size(axis);
      first.addAll(List.of(a, Size.ONE));
      second.addAll(List.of(Size.ONE, b));
      sizes.add(a.times(b));
    }
    return c.promoted(0).reshape(first).times(c.promoted(1).reshape(second)).reshape(sizes);
  }

  public static Tensor determinant(Call c) {
    return c.input(0).apply("Det").ofRank(c.input(0).rank() - 2);
  }

  public static Tensor withOwnTranspose(Call c) {
    Tensor a = c.parameters().flag("transpose", false) ? c.input(0).moveAxis(-1, -2) : c.input(0);
    return matmul(a, a.moveAxis(-1, -2)).times(c.parameters().real("alpha", 1));
  }

  public static Tensor triangular(Call c) {
    Parameters p = c.parameters();
    Tensor half = c.input(0).apply("Trilu", attribute("upper", !p.flag("lower", true)));
    Tensor a = p.flag("transpose", false) ? half.moveAxis(-1, -2) : half;
    return (p.flag("rightside", false) ? matmul(c.input(1), a) : matmul(a, c.input(1)))
        .times(p.real("alpha", 1));
  }

  public static Tensor khatriRao(Call c) {
    Size columns = c.input(0).size(1);
    return c.inputs().stream()
        .reduce((a, b) -> a.unsqueeze(1).times(b).reshape(Size.REST, columns))
        .orElseThrow();
  }

  public static Tensor polynomial(Call c) {
    Tensor x = c.promoted(1);
    Tensor value = x.like(0);
    for (long i = 0; i < c.settled(0, 0); i++) {
      value = value.times(x).plus(c.promoted(0).at(0, i));
    }
    return value;
  }
}
