/** The commonest mistakes, each beside its correction. */
class MistakesCases {
  static void wrongMatmul(MX mx) {
    NDArray a = mx.np().ones(Shape.of(2, 3));
    mx.np().matmul(a, a); // shape: float32[2, 3] (from ones on line 4)
  }

  static void fineMatmul(MX mx) {
    NDArray a = mx.np().ones(Shape.of(2, 3));
    mx.np().matmul(a, mx.np().transpose(a));
  }

  static void wrongRowMean(MX mx) {
    NDArray a = mx.np().ones(Shape.of(2, 3));
    mx.np().subtract(a, mx.np().mean(a, o -> o.axis(1))); // shape: float32[2] (from mean on line #)
  }

  static void fineRowMean(MX mx) {
    NDArray a = mx.np().ones(Shape.of(2, 3));
    mx.np().subtract(a, mx.np().mean(a, o -> o.axis(1).keepdims(true)));
  }

  static void wrongChannelsLast(MX mx) {
    NDArray image = mx.np().ones(Shape.of(1, 28, 28, 3));
    NDArray weight = mx.np().ones(Shape.of(8, 3, 3, 3));
    mx.npx().convolution(image, weight, Shape.of(3, 3), 8); // shape: float32[1, 28, 28, 3]
  }

  static void fineChannelsFirst(MX mx) {
    NDArray image = mx.np().ones(Shape.of(1, 3, 28, 28));
    NDArray weight = mx.np().ones(Shape.of(8, 3, 3, 3));
    mx.npx().convolution(image, weight, Shape.of(3, 3), 8);
  }

  static void wrongDenseWeight(MX mx) {
    NDArray x = mx.np().ones(Shape.of(1, 1, 28, 28));
    x = mx.npx().convolution(x, mx.np().ones(Shape.of(8, 1, 5, 5)), Shape.of(5, 5), 8, o -> o.stride(2, 2));
    NDArray weight = mx.np().ones(Shape.of(10, 8 * 14 * 14));
    mx.npx().fullyConnected(x, weight, 10); // shape: float32[1, 8, 12, 12] (from convolution on line #)
  }

  static void fineDenseWeight(MX mx) {
    NDArray x = mx.np().ones(Shape.of(1, 1, 28, 28));
    x = mx.npx().convolution(x, mx.np().ones(Shape.of(8, 1, 5, 5)), Shape.of(5, 5), 8, o -> o.stride(2, 2));
    NDArray weight = mx.np().ones(Shape.of(10, 8 * 12 * 12));
    mx.npx().fullyConnected(x, weight, 10);
  }

  static void wrongReshape(MX mx) {
    mx.np().reshape(mx.array(new float[] {1, 2, 3, 4, 5, 6}), Shape.of(4, -1)); // shape: float32[6]
  }

  static void fineReshape(MX mx) {
    mx.np().reshape(mx.array(new float[] {1, 2, 3, 4, 5, 6}), Shape.of(3, -1));
  }

  static void wrongItem(MX mx) {
    mx.array(new float[] {1, 2, 3}).item(); // shape: item needs exactly one element, but the array is float32[3]
  }

  static void fineItem(MX mx) {
    mx.np().sum(mx.array(new float[] {1, 2, 3})).item();
  }

  static void wrongDoubles(MX mx) {
    NDArray data = mx.array(new double[] {1, 2}, Shape.of(1, 2));
    mx.npx().fullyConnected(data, mx.np().ones(Shape.of(4, 2)), 4); // dtype: float64[1, 2]
  }

  static void fineFloats(MX mx) {
    NDArray data = mx.array(new double[] {1, 2}, Shape.of(1, 2), DType.FLOAT32);
    mx.npx().fullyConnected(data, mx.np().ones(Shape.of(4, 2)), 4);
  }

  static void wrongBits(MX mx) {
    NDArray a = mx.array(new float[] {1, 2});
    mx.np().bitwiseAnd(a, a); // dtype: float32[2]
  }

  static void fineBits(MX mx) {
    NDArray a = mx.array(new int[] {1, 2});
    mx.np().bitwiseAnd(a, a);
  }

  static NDArray wrongReturn(MX mx) {
    try (MX step = mx.child()) {
      NDArray y = step.np().ones(Shape.of(2));
      return y; // scope: y (from ones on line #) is returned, but the try on line # closes its scope, step, first
    }
  }

  static NDArray fineReturn(MX mx) {
    try (MX step = mx.child()) {
      return mx.adopt(step.np().ones(Shape.of(2)));
    }
  }

  static void wrongOuterScope(MX mx) {
    NDArray w = mx.array(new float[] {1, 2});
    w.attachGrad();
    try (MX tape = mx.recording()) {
      mx.np().sum(tape.np().square(w)).backward(); // scope: sum is called on an outer scope inside the recording of line #
    }
  }

  static void fineRecordingScope(MX mx) {
    NDArray w = mx.array(new float[] {1, 2});
    w.attachGrad();
    try (MX tape = mx.recording()) {
      tape.np().sum(tape.np().square(w)).backward();
    }
  }

  static void wrongOnlyOnce(MX mx) {
    NDArray a = mx.np().ones(Shape.of(2, 3));
    NDArray product = mx.np().matmul(a, a); // shape: matmul
    mx.np().matmul(product, a);
  }
}
