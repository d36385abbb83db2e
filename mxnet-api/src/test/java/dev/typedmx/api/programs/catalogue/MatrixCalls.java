package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.catalogue.Area.Takes.ANY;
import static dev.typedmx.api.programs.catalogue.Area.Takes.HOLES;
import static dev.typedmx.api.programs.catalogue.Area.Takes.REALS;
import static dev.typedmx.api.programs.catalogue.ShapeCalls.on;
import static dev.typedmx.api.programs.form.Step.option;

import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Products and linear algebra. */
final class MatrixCalls {
  private static final String EQUATIONS =
      "ij,jk->ik ij,kj->ik bij,bjk->bik ij,ij->i ij,jk,kl->il ij,j,j->i abc,cd,db->a i,j->ij ii->i ii "
          + "iij->j ij,jj->i ij->ji ijk->j bhqd,bhkd->bhqk abcd,ad->bc ij,ij,ij->j abc,abc ij,kl->ik";

  private MatrixCalls() {}

  static Area products() {
    Area area = new Area();
    area.add(ANY, "np: matmul", on(MatrixCalls::matmul));
    area.add(ANY, "np: einsum", MatrixCalls::einsum);
    area.add(
        ANY,
        "np: dot",
        on(
            (d, m, x) ->
                d.call(
                    m,
                    x,
                    d.coin() ? d.shaped(x.extent(-1)) : d.shaped(x.extent(-1), d.between(1, 3)))));
    area.add(
        ANY, "np: inner", on((d, m, x) -> d.call(m, x, d.shaped(d.between(1, 3), x.extent(-1)))));
    area.add(ANY, "np: vdot np.linalg: vecdot", on((d, m, x) -> d.call(m, x, d.shaped(x.shape()))));
    area.add(ANY, "np: outer kron", (d, m) -> d.call(m, d.small(100), d.small(30)));
    area.add(
        ANY,
        "np: tensordot",
        on(
            (d, m, x) -> {
              int[] axes = d.axes(x);
              Value other =
                  d.shaped(d.each(axes.length + 1, i -> i == 0 ? 2 : x.extent(axes[i - 1])));
              d.call(m, x, other, axes, d.each(axes.length, i -> i + 1));
            }));
    area.add(
        HOLES,
        "np,np.linalg: cross",
        (d, m) -> {
          Value x = d.such(it -> it.rank() > 0 && it.extent(-1) == 3).orElseGet(() -> d.data(2, 3));
          d.call(m, x, d.shaped(x.shape()));
        });
    area.add(HOLES, "np: polyval", (d, m) -> d.call(m, d.shaped(3), d.any()));
    area.add(HOLES, "nd: dot", on(2, 2, MatrixCalls::transposable));
    area.add(HOLES, "npx,nd: batchDot nd.linalg: gemm2", on(3, 4, MatrixCalls::transposable));
    area.add(
        REALS,
        "nd.linalg: gemm",
        on(
            2,
            4,
            (d, m, x) ->
                d.call(
                    m,
                    x,
                    d.shaped(x.shapeWith(-2, 2)),
                    d.shaped(x.shapeWith(-1, 2)),
                    option("transposeB", true),
                    d.maybe("alpha", d.real()),
                    d.maybe("beta", d.real()))));
    area.add(
        REALS,
        "nd.linalg: syrk",
        on(2, 4, (d, m, x) -> d.call(m, x, d.maybe("transpose"), d.maybe("alpha", 0.5))));
    area.add(
        REALS,
        "nd: khatriRao",
        on(2, 2, (d, m, x) -> d.call(m, List.of(x, d.shaped(2, x.extent(1))))));
    area.add(
        REALS,
        "npx,nd.contrib: interleavedMatmulSelfattQk",
        on(
            3,
            3,
            (d, m, x) -> {
              Unsuitable.unless(x.extent(2) % 3 == 0);
              d.call(m, x, d.divisorOf(x.extent(2) / 3));
            }));
    return area;
  }

  static Area algebra() {
    Area area = new Area();
    area.add(
        REALS,
        "np.linalg: inv det slogdet pinv qr svdvals nd.linalg: inverse det slogdet extractdiag extracttrian sumlogdiag",
        (d, m) -> d.call(m, square(d)));
    area.add(
        REALS,
        "np.linalg: pinv qr svdvals matrixNorm",
        (d, m) -> d.call(m, dominant(d, d.between(1, 4), d.between(1, 4))));
    area.add(
        REALS,
        "np.linalg: svd",
        (d, m) ->
            d.callKeeping(part -> part == 1, m, dominant(d, d.between(1, 4), d.between(1, 4))));
    area.add(REALS, "nd.linalg: gelqf", (d, m) -> d.call(m, dominant(d, d.between(1, 3), 3)));
    area.add(
        REALS,
        "np.linalg: cholesky eigvalsh nd.linalg: potrf",
        (d, m) -> d.call(m, d.call("nd.linalg.syrk", square(d))));
    area.add(
        REALS,
        "nd.linalg: syevd",
        (d, m) -> d.callKeeping(part -> part == 1, m, d.call("nd.linalg.syrk", square(d))));
    area.add(REALS, "nd.linalg: potri", (d, m) -> d.call(m, d.call("np.tril", square(d))));
    area.add(
        REALS,
        "nd.linalg: makediag",
        (d, m) -> d.call(m, d.small(60), d.maybe("offset", d.between(-1, 1))));
    area.add(
        REALS,
        "np.linalg: solve",
        (d, m) -> {
          Value a = square(d);
          d.call(m, a, d.shaped(a.shapeWith(-1, d.between(1, 3))));
        });
    area.add(
        REALS,
        "nd.linalg: trsm trmm",
        (d, m) -> {
          Value a = d.call("np.tril", square(d));
          boolean right = d.coin();
          d.call(
              m,
              a,
              d.shaped(a.shapeWith(right ? -2 : -1, 2)),
              option("rightside", right),
              d.maybe("transpose"),
              d.maybe("alpha", 0.5));
        });
    return area;
  }

  private static Value square(Draft d) {
    Optional<Value> found =
        d.existing(
            0.7,
            x ->
                x.rank() >= 2
                    && x.extent(-1) == x.extent(-2)
                    && x.extent(-1) <= 4
                    && x.size() <= 300
                    && x.isWithin(-3, 3));
    int size = found.map(x -> x.extent(-1)).orElseGet(() -> d.between(1, 4));
    return found.isPresent()
        ? d.call("np.add", found.get(), diagonal(d, size, size, 14))
        : dominant(d, size, size);
  }

  /** A matrix of full rank, whatever a model is warmed on. */
  private static Value dominant(Draft d, int rows, int columns) {
    Value x = d.coin() ? d.data(rows, columns) : d.data(2, rows, columns);
    return d.call("np.add", x, diagonal(d, rows, columns, 9));
  }

  private static Value diagonal(Draft d, int rows, int columns, int least) {
    int[] shape = {rows, columns};
    double[] values =
        IntStream.range(0, rows * columns)
            .mapToDouble(i -> i / columns == i % columns ? least + 2 * (i % columns) : 0)
            .toArray();
    return d.input(Input.Role.WEIGHT, d.dtype, shape, Fill.of(Tensor.of(shape, values)));
  }

  private static void matmul(Draft d, String method, Value x) {
    boolean first = d.coin();
    int shared = x.extent(first || x.rank() == 1 ? -1 : -2);
    int[] batch =
        x.rank() > 2
            ? d.thinned(Arrays.copyOf(x.shape(), x.rank() - 2))
            : d.each(d.between(0, 2), i -> d.between(1, 3));
    int free = d.between(1, 3);
    int[] matrix = first ? new int[] {shared, free} : new int[] {free, shared};
    Value other =
        d.chance(0.1)
            ? d.shaped(shared)
            : d.shaped(IntStream.concat(IntStream.of(batch), IntStream.of(matrix)).toArray());
    d.call(method, first ? x : other, first ? other : x);
  }

  private static void transposable(Draft d, String method, Value x) {
    boolean left = d.coin();
    boolean right = d.coin();
    int[] shape = x.shapeWith(right ? -1 : -2, x.extent(left ? -2 : -1));
    shape[shape.length - (right ? 2 : 1)] = d.oneOf(1, 3, x.extent(-1));
    d.call(method, x, d.shaped(shape), option("transposeA", left), option("transposeB", right));
  }

  private static void einsum(Draft d, String method) {
    String equation = d.word(EQUATIONS);
    Map<Character, Integer> extents = new HashMap<>();
    List<Value> operands = new ArrayList<>();
    for (String term : equation.split("->", -1)[0].split(",", -1)) {
      if (operands.isEmpty() && term.chars().distinct().count() == term.length()) {
        Value x = d.ofRank(term.length(), term.length());
        Unsuitable.unless(x.size() <= 2000);
        IntStream.range(0, x.rank()).forEach(i -> extents.put(term.charAt(i), x.extent(i)));
        operands.add(x);
      } else {
        operands.add(
            d.shaped(
                d.each(
                    term.length(),
                    i -> extents.computeIfAbsent(term.charAt(i), letter -> d.between(1, 4)))));
      }
    }
    d.call(method, equation, operands, d.maybe("optimize"));
  }
}
