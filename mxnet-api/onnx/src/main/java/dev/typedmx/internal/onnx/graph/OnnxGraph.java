package dev.typedmx.internal.onnx.graph;

import static java.util.Collections.nCopies;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.graph.Argument.Attribute;
import dev.typedmx.internal.onnx.graph.Body.Step;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** A graph that is being built. A call or a constant that it already has is not added again. */
public final class OnnxGraph {
  /** An array in the file. Its little-endian bytes are fetched when they are written. */
  record Stored(Tensor tensor, Supplier<byte[]> bytes) {
    long byteCount() {
      return tensor.extents().stream().reduce((long) tensor.dtype().byteSize(), (a, b) -> a * b);
    }
  }

  final List<Stored> stored = new ArrayList<>();
  private final Set<String> names = new HashSet<>(Set.of(""));
  private final Map<String, Integer> counts = new HashMap<>();
  private final Map<List<Object>, Tensor> constants = new HashMap<>();
  private Map<List<Object>, List<String>> calls = new HashMap<>();
  private List<Step> steps = new ArrayList<>();
  private String layer = "";

  /** This name, or a like one if it is taken. */
  public String unique(String wanted) {
    String name = wanted;
    while (!names.add(name)) {
      name = wanted + "_" + counts.merge(wanted, 1, Integer::sum);
    }
    return name;
  }

  /** Names what is added from now on. */
  public void enterLayer(String name) {
    layer = name;
  }

  /** A value that no operator computes. */
  public Tensor input(String name, DType dtype, List<Long> extents) {
    return new Tensor(this, unique(name), dtype, extents);
  }

  public Tensor store(String name, DType dtype, List<Long> extents, Supplier<byte[]> bytes) {
    Tensor tensor = input(name, dtype, extents);
    stored.add(new Stored(tensor, bytes));
    return tensor;
  }

  public Tensor constant(DType dtype, double value) {
    return constant(dtype, List.of(), List.of(value));
  }

  public Tensor constant(DType dtype, long value) {
    return dtype == DType.INT64
        ? constant(dtype, List.of(), bytes(dtype, 1).putLong(value))
        : constant(dtype, (double) value);
  }

  public Tensor constant(DType dtype, List<Long> extents, List<Double> values) {
    DType working = Dtypes.working(dtype);
    ByteBuffer bytes = bytes(working, values.size());
    values.forEach(value -> Dtypes.put(bytes, working, value));
    return constant(working, extents, bytes).cast(dtype);
  }

  private Tensor constant(DType dtype, List<Long> extents, ByteBuffer bytes) {
    return constants.computeIfAbsent(
        List.of(dtype, extents, bytes.rewind()),
        key -> store("constant", dtype, extents, bytes::array));
  }

  private static ByteBuffer bytes(DType dtype, int count) {
    return ByteBuffer.allocate(count * dtype.byteSize()).order(ByteOrder.LITTLE_ENDIAN);
  }

  public Tensor longs(long... values) {
    ByteBuffer bytes = bytes(DType.INT64, values.length);
    Arrays.stream(values).forEach(bytes::putLong);
    return constant(DType.INT64, List.of((long) values.length), bytes);
  }

  public Tensor vector(List<Size> sizes) {
    return sizes.stream().allMatch(Size::isKnown)
        ? longs(sizes.stream().mapToLong(Size::value).toArray())
        : Tensor.concat(0, sizes.stream().map(size -> size.vector(this)).toList());
  }

  /** From 0 up to an end, in int64. */
  public Tensor range(Size end) {
    Tensor zero = constant(DType.INT64, 0);
    return zero.apply("Range", end.scalar(this, DType.INT64), zero.like(1)).ofRank(1);
  }

  /** Calls an operator, in a wider dtype if there is no kernel for that of its operands. */
  public List<Tensor> add(String op, int results, List<? extends Argument> arguments) {
    Kernels kernels = Kernels.of(op);
    DType dtype = ((Tensor) arguments.get(kernels.firstOperand())).dtype();
    DType runIn = kernels.runIn(op, dtype);
    List<String> inputs = new ArrayList<>();
    List<Attribute> attributes = new ArrayList<>();
    int rank = 0;
    for (Argument argument : arguments) {
      if (argument instanceof Tensor tensor) {
        boolean operand = inputs.size() >= kernels.firstOperand() && tensor.dtype() == dtype;
        inputs.add((operand ? tensor.cast(runIn) : tensor).name());
        rank = Math.max(rank, tensor.rank());
      } else if (argument instanceof Argument.Vector vector) {
        inputs.add(vector(vector.sizes()).name());
      } else if (argument.equals(Argument.ABSENT)) {
        inputs.add("");
      } else {
        attributes.add((Attribute) argument);
      }
    }
    List<Tensor> tensors = new ArrayList<>();
    for (String name : call(op, inputs, attributes, results)) {
      DType gives = tensors.size() == results - 1 ? kernels.gives() : null;
      Tensor result = new Tensor(this, name, gives == null ? runIn : gives, nCopies(rank, -1L));
      tensors.add(gives == null ? result.cast(dtype) : result);
    }
    return tensors;
  }

  /** Calls an operator whose results' types the caller knows, and gives their names. */
  public List<String> call(String op, List<String> in, List<Attribute> attributes, int results) {
    return calls.computeIfAbsent(
        List.of(op, in, attributes, results),
        key -> {
          List<String> outputs = new ArrayList<>();
          while (outputs.size() < results) {
            outputs.add(unique(layer + "/" + op));
          }
          steps.add(new Step(op, in, attributes, outputs));
          return outputs;
        });
  }

  /** A copy of a value, with a name that {@link #unique} gave. */
  public Tensor copy(Tensor tensor, String name) {
    steps.add(new Step("Identity", List.of(tensor.name()), List.of(), List.of(name)));
    return new Tensor(this, name, tensor.dtype(), tensor.extents());
  }

  /** Builds a branch or a loop's body, which may read all the values that came before. */
  public Body body(List<Tensor> inputs, Supplier<List<Tensor>> outputs) {
    List<Step> outerSteps = steps;
    Map<List<Object>, List<String>> outerCalls = calls;
    steps = new ArrayList<>();
    calls = new HashMap<>(calls);
    try {
      return whole(inputs, outputs.get().stream().map(t -> copy(t, unique(t.name()))).toList());
    } finally {
      steps = outerSteps;
      calls = outerCalls;
    }
  }

  Body whole(List<Tensor> inputs, List<Tensor> outputs) {
    return new Body(inputs, steps, outputs);
  }
}
