import dev.typedmx.*;
import dev.typedmx.api.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;

/** Writes the stored files into the working folder. */
final class Write {
  private static final String GRAPH =
      """
      {"nodes": [
        {"op": "null", "name": "data", "inputs": []},
        {"op": "null", "name": "w", "inputs": []},
        {"op": "FullyConnected", "name": "fc", "attrs": {"num_hidden": "2", "no_bias": "True"}, "inputs": [[0,0,0], [1,0,0]]},
        {"op": "null", "name": "gamma", "inputs": []},
        {"op": "null", "name": "beta", "inputs": []},
        {"op": "null", "name": "mean", "inputs": []},
        {"op": "null", "name": "var", "inputs": []},
        {"op": "BatchNorm", "name": "bn", "attrs": {"fix_gamma": "False", "eps": "0.25"}, "inputs": [[2,0,0], [3,0,0], [4,0,0], [5,0,0], [6,0,0]]}],
       "heads": [[7,0,0]], "attrs": {"mxnet_version": ["int", 10500]}}
      """;

  public static void main(String[] args) throws IOException {
    try (MX mx = MX.open()) {
      NDArray values = mx.array(new float[] {5, 6});
      serialize("arrays.ser", List.of(
          mx.array(new double[] {0.1, -2, 3, Double.NaN, 5, 6}, Shape.of(2, 3)),
          mx.array(new long[] {1L << 60, -1}).asReadOnly(),
          mx.csr(values, mx.array(new long[] {2, 0}), mx.array(new long[] {0, 1, 2}), Shape.of(2, 3)),
          mx.rowSparse(values, mx.array(new long[] {1, 3}), Shape.of(4))));

      NDArray w = mx.array(new float[] {1, 2, 3, 4}, Shape.of(2, 2));
      Model loaded = mx.loadModel(Files.writeString(Files.createTempFile("net", ".json"), GRAPH), Map.of(
          "arg:w", w,
          "arg:gamma", mx.array(new float[] {2, 3}),
          "arg:beta", mx.array(new float[] {10, 20}),
          "aux:mean", mx.array(new float[] {1, 3}),
          "aux:var", mx.array(new float[] {0.75f, 3.75f})));
      serialize("loaded.ser", loaded);
      loaded.export("loaded", 7);

      NDArray example = mx.np().zeros(Shape.of(1, 2));
      Model traced = mx.trace(new TreeMap<>(Map.of("data", example, "unused", mx.np().zeros(Shape.of(1)))), Map.of("w", w),
          (m, in) -> List.of(m.np().add(m.np().matmul(in.get("data"), in.get("w")), values)));
      serialize("traced.ser", traced);
      traced.export("traced", 7);

      Batchify<NDArray> stack = mx.batchify().stack().build();
      Batchify<NDArray> pad = mx.batchify().pad().padVal(-1).roundTo(3).dtype(DType.INT64).build();
      BatchFunction<NDArray, Pair> measured = mx.batchify().padWithLengths().padVal(9).build();
      serialize("batchify.ser", List.of(
          Batchify.group(pad, stack),
          Batchify.group(stack, stack, pad),
          Batchify.groupToTriple(measured, stack),
          mx.batchify().group(List.of(stack, pad)).build()));

      NDArray p = mx.array(new float[] {1, 2});
      p.attachGrad();
      train(mx, p, Optimizer.sgd(mx, Map.of("p", p), 0.25, o -> o.momentum(0.5)), "sgd.params");
      train(mx, p, Optimizer.adam(mx, Map.of("p", p), 0.25, o -> o.beta1(0.5).beta2(0.75)), "adam.npz");
    }
  }

  /** Saves the state after two steps with the gradient (4, -8). */
  private static void train(MX mx, NDArray p, Optimizer optimizer, String file) throws IOException {
    for (int i = 0; i < 2; i++) {
      try (MX tape = mx.recording()) {
        tape.np().multiply(p, tape.array(new float[] {4, -8})).backward();
      }
      optimizer.step();
    }
    optimizer.save(Path.of(file));
  }

  private static void serialize(String file, Object object) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream(file))) {
      out.writeObject(object);
    }
  }
}
