package dev.typedmx.api.model;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Residual blocks of odd widths, with the strides and pools that a plan rewrites. */
final class RandomConvnet {
  private static final int[] WIDTHS = {1, 3, 5, 8, 16, 17, 24, 40, 50, 64, 100};
  private static final int[][] STRIDES = {{2, 2}, {2, 2}, {3, 1}, {1, 2}};

  private record Layer(String op, String name, String inputs, List<String> attributes) {}

  final Shape input;
  private final Random random;
  private final List<Layer> layers = new ArrayList<>();
  private final Map<String, float[]> values = new LinkedHashMap<>();
  private final Map<String, Shape> shapes = new HashMap<>();
  private String last = "data";
  private int width;

  RandomConvnet(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    width = anyWidth();
    input = Shape.of(1 + random.nextInt(2), width, 5 + random.nextInt(25), 5 + random.nextInt(25));
    convolve(3, anyWidth(), "(1,1)");
    long rows = input.get(2);
    long columns = input.get(3);
    for (int stage = random.nextInt(3); stage >= 0; stage--) {
      perhapsPool();
      block("(1,1)");
      int[] stride = STRIDES[random.nextInt(STRIDES.length)];
      block("(" + stride[0] + "," + stride[1] + ")");
      rows = (rows - 1) / stride[0] + 1;
      columns = (columns - 1) / stride[1] + 1;
    }
    if (random.nextBoolean()) {
      perhapsPool();
      Shape shape = Shape.of(10, width * rows * columns);
      String weight = parameter(shape, normal(shape, 1 / Math.sqrt((double) shape.get(1))));
      add("FullyConnected", last + " " + weight, "num_hidden", "10", "no_bias", "True");
    }
  }

  NDArray request(MX mx) {
    return mx.array(normal(input, 1), input);
  }

  /** Its last layer, then all the others. */
  List<String> results() {
    return Stream.concat(Stream.of(last), layers.stream().map(Layer::name)).distinct().toList();
  }

  /** The graph, whose layers with weights ask for a dtype, with the notes for each result. */
  String json(List<String> heads, DType dtype, Function<String, List<String>> notes) {
    Symbol net = new Symbol().variable("data", notes.apply("data").toArray(String[]::new));
    for (Layer layer : layers) {
      List<String> attributes = new ArrayList<>(layer.attributes);
      attributes.addAll(notes.apply(layer.name));
      String inputs = layer.inputs;
      if (layer.op.matches("Convolution|FullyConnected") && dtype != DType.FLOAT32) {
        attributes.addAll(List.of("__precision__", dtype.numpyName()));
        if (dtype == DType.BFLOAT16) {
          String weight = inputs.substring(inputs.indexOf(' ') + 1);
          net.op("amp_cast", weight + "_wide", weight, "dtype", "float32");
          inputs += "_wide";
        }
      }
      net.op(layer.op, layer.name, inputs, attributes.toArray(String[]::new));
    }
    return net.json(String.join(" ", heads));
  }

  Map<String, NDArray> parameters(MX mx, DType dtype) {
    Map<String, NDArray> arrays = new HashMap<>();
    values.forEach(
        (name, numbers) -> {
          Shape shape = shapes.get(name);
          boolean narrow = dtype == DType.BFLOAT16 && shape.ndim() > 1;
          arrays.put(name, mx.array(numbers, shape, narrow ? dtype : DType.FLOAT32));
        });
    return arrays;
  }

  private void perhapsPool() {
    if (random.nextInt(5) < 2) {
      add("Pooling", last, "pool_type", "max", "kernel", "(3,3)", "pad", "(1,1)");
    }
  }

  private void block(String stride) {
    String start = last;
    int channels = width;
    boolean keeps = stride.equals("(1,1)");
    String shortcut = keeps ? start : convolve(1, anyWidth(), stride);
    int filters = width;
    last = start;
    width = channels;
    convolve(random.nextInt(5) == 0 ? 3 : 1, anyWidth(), stride);
    rectify();
    convolve(3, random.nextBoolean() ? width : anyWidth(), "(1,1)");
    rectify();
    add("elemwise_add", convolve(1, filters, "(1,1)") + " " + shortcut);
    rectify();
  }

  private String convolve(int side, int filters, String stride) {
    int groups = side == 3 && filters == width && random.nextBoolean() ? width : 1;
    Shape shape = Shape.of(filters, width / groups, side, side);
    String weight = parameter(shape, normal(shape, Math.sqrt(1.5 * filters / shape.size())));
    String window =
        "kernel (%1$s,%1$s) pad (%2$s,%2$s) stride %3$s".formatted(side, side / 2, stride);
    String rest = " no_bias True num_filter %s num_group %s".formatted(filters, groups);
    add("Convolution", last + " " + weight, (window + rest).split(" ", -1));
    width = filters;
    if (random.nextBoolean()) {
      String inputs = String.join(" ", last, near(1), near(0.2), near(0), near(1));
      add("BatchNorm", inputs, "fix_gamma", "False");
    }
    return last;
  }

  private void rectify() {
    switch (random.nextInt(4)) {
      case 0 -> add("clip", last, "a_min", "0", "a_max", "6");
      case 1 -> add("LeakyReLU", last, "act_type", "leaky");
      case 2 -> add("Activation", last, "act_type", "relu");
      default -> {}
    }
  }

  private void add(String op, String inputs, String... attributes) {
    last = "layer" + layers.size();
    layers.add(new Layer(op, last, inputs, List.of(attributes)));
  }

  private String near(double centre) {
    float[] numbers = new float[width];
    for (int i = 0; i < width; i++) {
      numbers[i] = (float) (centre + 0.2 * random.nextDouble());
    }
    return parameter(Shape.of(width), numbers);
  }

  private String parameter(Shape shape, float[] numbers) {
    String name = "parameter" + values.size();
    values.put(name, numbers);
    shapes.put(name, shape);
    return name;
  }

  private float[] normal(Shape shape, double scale) {
    float[] numbers = new float[(int) shape.size()];
    for (int i = 0; i < numbers.length; i++) {
      // Exact in bfloat16, so that only computing in it makes a difference.
      int bits = Float.floatToIntBits((float) (scale * random.nextGaussian()));
      numbers[i] = Float.intBitsToFloat(bits & 0xFFFF0000);
    }
    return numbers;
  }

  private int anyWidth() {
    return WIDTHS[random.nextInt(WIDTHS.length)];
  }
}
