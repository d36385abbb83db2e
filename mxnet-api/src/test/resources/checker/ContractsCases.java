/** {@code @Shaped} and {@code expect}. Only the second is checked when it runs. */
class ContractsCases {
  @Shaped("float32[batch, 10]")
  static NDArray scores(MX mx, @Shaped("float32[batch, width]") NDArray x, @Shaped("[10, width]") NDArray w) {
    return mx.np().matmul(x, mx.np().transpose(w));
  }

  static void fineNamesAreBoundAnew(MX mx) {
    scores(mx, mx.np().ones(Shape.of(2, 3)), mx.np().ones(Shape.of(10, 3))).expect("[2, 10]");
    scores(mx, mx.np().ones(Shape.of(5, 4)), mx.np().ones(Shape.of(10, 4))).expect("[5, 10]");
  }

  static void wrongArguments(MX mx) {
    NDArray w = mx.array(new float[40], Shape.of(10, 4));
    NDArray x = mx.array(new float[6], Shape.of(2, 3));
    scores(mx, x, w); // shape: scores needs w to be [10, width] with width = 3, but it is float32[10, 4] (from array on line #)
    scores(mx, mx.array(new int[4], Shape.of(1, 4)), w); // dtype: int32[1, 4]
    scores(mx, mx.array(new float[4]), w); // shape: float32[4]
    scores(mx, mx.array(new float[8], Shape.of(2, 4)), w).item(); // shape: float32[2, 10] (from scores on line #)
  }

  static NDArray square(MX mx, @Shaped("[n, d]") NDArray x) {
    return mx.np().matmul(x, x); // shape: [n, d] (from @Shaped on line #)
  }

  static NDArray squareIfItIs(MX mx, @Shaped("[n, d]") NDArray x) {
    long rows = x.shape().get(0);
    if (rows != x.shape().get(1)) {
      throw new IllegalArgumentException();
    }
    return mx.np().matmul(x, x);
  }

  static NDArray squareOnceExpected(MX mx, @Shaped("[n, d]") NDArray x) {
    NDArray alias = x;
    x.expect("[k, k]");
    return mx.np().matmul(alias, x);
  }

  static NDArray squareOnceChecked(MX mx, @Shaped("[n, d]") NDArray x) {
    check(x);
    return mx.np().matmul(x, x);
  }

  private static void check(NDArray x) {}

  @Shaped("[d, n]")
  static NDArray untransposed(@Shaped("[n, d]") NDArray x) {
    return x; // shape: untransposed needs its result to be [d, n], but it is [n, d]
  }

  @Shaped("[rows, 3]")
  static NDArray anyRows(MX mx) {
    return mx.array(new float[6], Shape.of(2, 3));
  }

  @Shaped("[batch, heads * size]")
  static NDArray merged(MX mx, @Shaped("[batch, heads, size]") NDArray x) {
    Shape shape = x.shape();
    NDArray scaled = mx.np().divide(x, Math.sqrt(shape.get(2)));
    mx.np().reshape(scaled, Shape.of(shape.get(0), shape.get(2))); // shape: reshape
    return mx.np().reshape(scaled, Shape.of(shape.get(0), shape.get(1) * shape.get(2)));
  }

  @Shaped("[n - 1, half]")
  static NDArray cut(MX mx, @Shaped("[n, 2 * half]") NDArray x) {
    return mx.get(x, Index.from(1), Index.to(x.shape().get(1) / 2));
  }

  static void arithmetic(MX mx) {
    cut(mx, mx.array(new float[12], Shape.of(2, 6))).item(); // shape: [1, 3]
    cut(mx, mx.array(new float[14], Shape.of(2, 7))); // shape: [n, 2 * half]
  }

  static void last(@Shaped("[..., 3]") NDArray x) {}

  static void leadingAxes(MX mx, NDArray any, @Shaped("[..., 4]") NDArray four) {
    last(any);
    last(mx.array(new float[3]));
    last(mx.array(new float[6], Shape.of(3, 2))); // shape: [..., 3]
    last(mx.array(new float[1], Shape.of())); // shape: float32[]
    last(four); // shape: [..., 4]
  }

  record Batch(@Shaped("float32[n, 4]") NDArray x, @Shaped("int32[n]") NDArray y) {}

  record Written(@Shaped("[2]") NDArray x) {
    Written(NDArray x) {
      this.x = x;
    }
  }

  static void records(MX mx, Batch batch) {
    NDArray x = mx.array(new float[8], Shape.of(2, 4));
    new Batch(x, mx.array(new int[2]));
    new Batch(x, mx.array(new int[3])); // shape: Batch needs y to be int32[n] with n = 2
    new Written(x); // shape: Written needs x
    batch.x().item(); // shape: float32[?, 4]
  }

  @Shaped("[units, 4]")
  NDArray weight;

  void fields(MX mx, @Shaped("[rows, units]") NDArray x, @Shaped("[rows, 7]") NDArray other) {
    weight = mx.array(new float[4], Shape.of(1, 4));
    mx.np().matmul(other, weight);
    this.weight = x; // shape: weight to be [units, 4], but it is [rows, units]
    weight.item(); // shape: [?, 4] (from the field weight on line #)
  }

  @Shaped({"[n, 4]", "int32[n]"})
  static Pair pair(MX mx, @Shaped({"[n, 4]", "[n]"}) Pair given) {
    return new Pair(given.first(), given.first()); // shape: second() of its result to be int32[n]
  }

  interface Layer {
    @Shaped("[n, 2]")
    NDArray forward(@Shaped("[n, 3]") NDArray x);
  }

  static final class Identity implements Layer {
    @Override
    public NDArray forward(NDArray x) {
      return x; // shape: forward needs its result to be [n, 2], but it is [n, 3]
    }
  }

  static void wrongExpect(MX mx) {
    NDArray a = mx.array(new float[6], Shape.of(2, 3));
    a.expect("[n, n]"); // shape: expect needs the array to be [n, n], but it is float32[2, 3]
    mx.array(new float[1]).expect("int32"); // dtype: float32[1]
    mx.array(new float[1]).expect("[1"); // shape: expect is given no type
  }

  static void wrongAfterExpect(MX mx) {
    NDArray a = unknown(mx);
    a.expect("float32[2, ?]");
    a.item(); // shape: float32[2, ?] (from expect on line #)
    NDArray b = unknown(mx).expect("[n, d]");
    mx.np().matmul(b, b); // shape: [n, d]
  }

  static void fineNamesOfKnownSizes(MX mx) {
    NDArray a = mx.array(new float[6], Shape.of(2, 3)).expect("[rows, 3]");
    mx.np().add(a, unknown(mx).expect("[rows, 3]"));
  }

  private static NDArray unknown(MX mx) {
    return mx.array(new float[6], Shape.of(2, 3));
  }

  static void malformed(
      @Shaped("float33[2]") NDArray a, // annotation: The @Shaped of a is wrong.
      @Shaped("[2]") float[] b, // annotation: but this is float[]
      @Shaped("[2]") Pair c, // annotation: Pair takes 2 types, one for each field, but it has 1
      @Shaped({}) NDArray d) { // annotation: NDArray takes one type
    malformed(a, b, c, a);
  }

  record Malformed(@Shaped("[2,, 3]") NDArray x) {} // annotation: The @Shaped of x is wrong.

  @Shaped("[2]")
  static void nothing() {} // annotation: but this is void
}
