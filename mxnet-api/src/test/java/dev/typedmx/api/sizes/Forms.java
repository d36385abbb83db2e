package dev.typedmx.api.sizes;

import static dev.typedmx.api.Index.array;
import static dev.typedmx.api.Index.at;
import static dev.typedmx.api.Index.ellipsis;
import static dev.typedmx.api.Index.mask;
import static dev.typedmx.api.Index.newAxis;
import static dev.typedmx.api.Index.range;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** What the records lack: indexing, NumPy's samplers, many axes, and ranks that follow sizes. */
final class Forms {
  private interface Body extends BiFunction<MX, NDArray, NDArray> {}

  private static final Index ALL = Index.all();

  private final List<Subject> subjects = new ArrayList<>();
  private Shape shape = Shape.of(2, 5, 4);

  static Stream<Subject> all() {
    Forms forms = new Forms();
    forms.indexing();
    forms.samplers();
    forms.ranks();
    forms.manyAxes();
    return forms.subjects.stream();
  }

  private void indexing() {
    add("get", "two lists", (m, x) -> m.get(x, array(0, -1), array(1, 0)));
    add("get", "lists apart", (m, x) -> m.get(x, array(0, -1), range(1, 4), array(-1)));
    add("get", "position and list", (m, x) -> m.get(x, ALL, at(-1), array(1, 0, 1)));
    add("get", "position apart", (m, x) -> m.get(x, at(0), newAxis(), ALL, array(1, -2, 1)));
    add("get", "row by row", (m, x) -> m.get(x, array(rows(m, x)), array(best(m, x))));
    add("get", "empty range", (m, x) -> m.get(x, ALL, range(5, 9)));
    add("get", "late range", (m, x) -> m.get(x, ALL, range(3, 9)));
    add("get", "mask", (m, x) -> m.get(x, mask(m.np().greater(x, 0.7))));
    add("get", "mask of rows", (m, x) -> m.get(x, mask(high(m, x, 1, 2))));
    add("get", "inner mask", (m, x) -> m.get(x, at(0), mask(high(m, x, 0, 2)), range(0, 2)));
    add("get", "last mask", (m, x) -> m.get(x, ellipsis(), mask(high(m, x, 0, 1))));
    add("get", "sum of masked", (m, x) -> m.np().sum(m.get(x, mask(m.np().greater(x, 0.7)))));
    add("get", "mean of masked", (m, x) -> m.np().mean(m.get(x, mask(m.np().greater(x, 0.7)))));
    add("get", "none masked", (m, x) -> m.get(x, mask(m.np().greater(x, 9.0))));
    // Few elements are so high, and so at some sizes there are none.
    add("get", "rare", (m, x) -> rare(m, x));
    add("get", "rare sum", (m, x) -> m.np().sum(m.np().exp(rare(m, x))));
    add("get", "rare mean", (m, x) -> m.np().mean(rare(m, x)));
    add("get", "rare sort", (m, x) -> m.np().cumsum(m.np().sort(rare(m, x))));
    add("get", "rest", (m, x) -> m.np().sum(m.get(x, range(1, 9)), o -> o.axis(0)));
    add(
        "get",
        "constant mask",
        (m, x) -> m.get(x, ALL, ALL, mask(m.array(new boolean[] {true, false, true, true}))));
  }

  private static NDArray rare(MX m, NDArray x) {
    return m.get(x, mask(m.np().greater(x, 1.45)));
  }

  private static NDArray rows(MX m, NDArray x) {
    return m.np().cast(m.npx().arangeLike(x, o -> o.axis(0)), DType.INT64);
  }

  private static NDArray best(MX m, NDArray x) {
    return m.np().argmax(m.get(x, ellipsis(), at(0)), o -> o.axis(1));
  }

  private static NDArray high(MX m, NDArray x, long... axes) {
    return m.np().greater(m.np().max(x, o -> o.axis(axes)), 1.2);
  }

  private void samplers() {
    draw("uniform", (m, x) -> m.np().random().uniform(x, 9.0));
    draw("normal", (m, x) -> m.np().random().normal(x, 2.0));
    draw("normal", (m, x) -> m.np().random().normal(m.get(x, at(0)), x));
    draw("normal", (m, x) -> m.np().random().normal(x, x, o -> o.dtype(DType.FLOAT64)));
    draw("lognormal", (m, x) -> m.np().random().lognormal(x, x));
    draw("logistic", (m, x) -> m.np().random().logistic(x, x));
    draw("gumbel", (m, x) -> m.np().random().gumbel(x, 1.0));
    draw("laplace", (m, x) -> m.np().random().laplace(x, x));
    draw("exponential", (m, x) -> m.np().random().exponential(x));
    draw("rayleigh", (m, x) -> m.np().random().rayleigh(x));
    draw("weibull", (m, x) -> m.np().random().weibull(x));
    draw("pareto", (m, x) -> m.np().random().pareto(x));
    draw("power", (m, x) -> m.np().random().power(x));
    draw("gamma", (m, x) -> m.np().random().gamma(x, x));
    draw("chisquare", (m, x) -> m.np().random().chisquare(x));
    draw("beta", (m, x) -> m.np().random().beta(x, x));
    draw("f", (m, x) -> m.np().random().f(x, x));
    draw("choice", (m, x) -> m.np().random().choice(x, o -> o.size(3)));
    draw("choice", (m, x) -> m.np().random().choice(x, o -> o.size(1).replace(false)));
  }

  private void ranks() {
    for (Shape example : List.of(Shape.of(1, 5, 4), Shape.of(2, 5, 1))) {
      shape = example;
      add("squeeze", "last", (m, x) -> m.np().exp(m.np().squeeze(x)));
      add("rank", "sum", (m, x) -> m.np().sum(m.np().squeeze(x), o -> o.axis(-1)));
      add("rank", "get", (m, x) -> m.get(m.np().squeeze(x), ellipsis(), at(0)));
      add("rank", "read", (m, x) -> m.np().multiply(x, m.np().squeeze(x).shape().ndim()));
    }
  }

  private void manyAxes() {
    shape = Shape.of(2, 3, 1, 2, 4, 3);
    add("wide", "add", (m, x) -> m.np().add(x, m.np().exp(x)));
    add("wide", "broadcast", (m, x) -> m.np().multiply(x, m.get(x, at(0), at(0), at(0))));
    add("wide", "get", (m, x) -> m.get(x, ALL, at(-1), ellipsis(), range(1, 3)));
    add("wide", "lists", (m, x) -> m.get(x, ALL, array(0, -1), ALL, array(0)));
    add("wide", "sum", (m, x) -> m.np().sum(x, o -> o.axis(1, 4)));
    add("wide", "mean", (m, x) -> m.np().mean(x, o -> o.axis(-1).keepdims(true)));
    add("wide", "std", (m, x) -> m.np().std(x, o -> o.axis(0)));
    add("wide", "max", (m, x) -> m.np().max(x, o -> o.axis(3)));
    add("wide", "argmax", (m, x) -> m.np().argmax(x, o -> o.axis(4)));
    add("wide", "cumsum", (m, x) -> m.np().cumsum(x, o -> o.axis(1)));
    add("wide", "median", (m, x) -> m.np().median(x, o -> o.axis(1)));
    add("wide", "sort", (m, x) -> m.np().sort(x, o -> o.axis(1)));
    add("wide", "norm", (m, x) -> m.np().linalg().norm(x, o -> o.axis(-1)));
    add("wide", "transpose", (m, x) -> m.np().transpose(x, new long[] {0, 1, 3, 2, 5, 4}));
    add("wide", "matmul", (m, x) -> m.np().matmul(x, m.np().swapaxes(x, -1, -2)));
    add("wide", "softmax", (m, x) -> m.npx().softmax(x));
    add("wide", "where", (m, x) -> m.np().where(m.np().greater(x, 1), x, 0.0));
    add("wide", "where arrays", (m, x) -> m.np().where(m.np().greater(x, 1), x, m.np().exp(x)));
    add("wide", "clip", (m, x) -> m.np().clip(x, 0.7, 1.2));
    add("wide", "fullLike", (m, x) -> m.np().fullLike(x, 3));
    add("wide", "concatenate", (m, x) -> m.np().concatenate(List.of(x, x), o -> o.axis(4)));
    add("wide", "split", (m, x) -> m.np().split(x, 2, o -> o.axis(4)).get(1));
    add("wide", "split at", (m, x) -> m.np().split(x, new long[] {1}, o -> o.axis(4)).get(0));
    add("wide", "roll", (m, x) -> m.np().roll(x, 1, o -> o.axis(1)));
    add("wide", "flip", (m, x) -> m.np().flip(x, o -> o.axis(1)));
    add("wide", "repeat", (m, x) -> m.np().repeat(x, 2, o -> o.axis(1)));
    add("wide", "take", (m, x) -> m.np().take(x, m.array(new long[] {-1, 0}), o -> o.axis(1)));
    add("wide", "diff", (m, x) -> m.np().diff(x));
    add("wide", "pad", (m, x) -> m.np().pad(x, new long[][] {{0, 1}}));
    add("wide", "broadcastArrays", (m, x) -> m.np().broadcastArrays(List.of(x, x)).get(0));
    add("wide", "pinv", (m, x) -> m.np().linalg().pinv(x));
    draw("normal", (m, x) -> m.np().random().normal(x, 2.0));
  }

  private void add(String method, String detail, Body body) {
    subjects.add(subject(method, detail, body, false));
  }

  private void draw(String method, Body body) {
    subjects.add(subject("random." + method, "", body, true));
  }

  private Subject subject(String method, String detail, Body body, boolean random) {
    Shape example = shape;
    double[] values = new Random(1).doubles(example.size(), 0.5, 1.5).toArray();
    return new Subject(
        method,
        detail + " on " + example,
        mx -> List.of(mx.array(values, example, DType.FLOAT32)),
        (mx, inputs) -> List.of(body.apply(mx, inputs.get(0))),
        random);
  }
}
