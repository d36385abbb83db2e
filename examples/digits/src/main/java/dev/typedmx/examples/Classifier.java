package dev.typedmx.examples;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;

/** Random convolution filters, pooling, and a dense layer that is fitted by ridge regression. */
record Classifier(NDArray filters, NDArray weights) {
  private static final int FILTERS = 32;
  private static final int CLASSES = 10;

  /** Fits the dense layer to one batch. The scope owns the classifier's arrays. */
  static Classifier fit(MX mx, NDArray images, NDArray labels) {
    NDArray filters = mx.np().random().normal(0, 0.3, o -> o.size(FILTERS, 1, 3, 3));
    try (MX work = mx.child()) {
      NDArray x = features(work, filters, images);
      NDArray xt = work.np().transpose(x);
      NDArray gram = work.np().add(work.np().matmul(xt, x), work.np().eye(x.shape().get(1)));
      NDArray targets = work.np().matmul(xt, work.npx().oneHot(labels, CLASSES));
      NDArray solution = work.np().linalg().solve(gram, targets);
      return new Classifier(filters, mx.np().transpose(solution));
    }
  }

  /** The likeliest digit for each image. */
  NDArray predict(MX mx, NDArray images) {
    NDArray scores = mx.npx().fullyConnected(features(mx, filters, images), weights, CLASSES);
    return mx.np().argmax(scores, o -> o.axis(1));
  }

  private static NDArray features(MX mx, NDArray filters, NDArray images) {
    NDArray maps = mx.npx().convolution(images, filters, Shape.of(3, 3), FILTERS, o -> o.pad(1, 1));
    NDArray pooled = mx.npx().pooling(mx.npx().relu(maps), o -> o.kernel(2, 2).stride(2, 2));
    return mx.npx().batchFlatten(pooled);
  }
}
