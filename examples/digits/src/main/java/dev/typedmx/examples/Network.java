package dev.typedmx.examples;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Two convolutions, pooling and two dense layers. */
final class Network {
  private static final Shape KERNEL = Shape.of(3, 3);

  private Network() {}

  /** An untrained model from {@code data}, of shape (N, 1, 8, 8), to ten scores. */
  static Model create(MX mx) {
    Map<String, NDArray> parameters = new LinkedHashMap<>();
    addLayer(mx, parameters, "conv0", Shape.of(16, 1, 3, 3));
    addLayer(mx, parameters, "conv1", Shape.of(32, 16, 3, 3));
    addLayer(mx, parameters, "dense0", Shape.of(64, 32 * 4 * 4));
    addLayer(mx, parameters, "dense1", Shape.of(10, 64));
    NDArray example = mx.np().zeros(Shape.of(1, 1, 8, 8));
    return mx.trace(Map.of("data", example), parameters, Network::scores);
  }

  private static List<NDArray> scores(MX mx, Map<String, NDArray> arrays) {
    NDArray x = requireNonNull(arrays.get("data"));
    x = mx.npx().relu(convolution(mx, x, layer(arrays, "conv0"), 16));
    x = mx.npx().relu(convolution(mx, x, layer(arrays, "conv1"), 32));
    x = mx.npx().pooling(x, o -> o.kernel(2, 2).stride(2, 2));
    x = mx.npx().relu(dense(mx, x, layer(arrays, "dense0"), 64));
    return List.of(dense(mx, x, layer(arrays, "dense1"), 10));
  }

  private record Layer(NDArray weight, NDArray bias) {}

  private static NDArray convolution(MX mx, NDArray x, Layer layer, int filters) {
    return mx.npx()
        .convolution(x, layer.weight, KERNEL, filters, o -> o.bias(layer.bias).pad(1, 1));
  }

  private static NDArray dense(MX mx, NDArray x, Layer layer, int units) {
    return mx.npx().fullyConnected(x, layer.weight, units, o -> o.bias(layer.bias));
  }

  private static Layer layer(Map<String, NDArray> arrays, String name) {
    return new Layer(
        requireNonNull(arrays.get(name + "_weight")), requireNonNull(arrays.get(name + "_bias")));
  }

  /** Xavier's initialization, which keeps the spread of values alike from layer to layer. */
  private static void addLayer(MX mx, Map<String, NDArray> parameters, String name, Shape shape) {
    long fans = shape.size() / shape.get(0) + shape.size() / shape.get(1);
    double limit = Math.sqrt(6.0 / fans);
    parameters.put(
        name + "_weight", mx.np().random().uniform(-limit, limit, o -> o.size(shape.toArray())));
    parameters.put(name + "_bias", mx.np().zeros(Shape.of(shape.get(0))));
  }
}
