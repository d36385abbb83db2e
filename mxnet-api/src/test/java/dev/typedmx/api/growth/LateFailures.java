package dev.typedmx.api.growth;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.model.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Makes each kind of call fail late on arrays of 4 MB, and prints the KB that a failure keeps. */
public final class LateFailures {
  private static final Shape LARGE = Shape.of(1, 1, 1024, 1024);
  private static final int TRIES = 12;

  private LateFailures() {}

  public static void main(String[] args) throws IOException {
    try (MX root = MX.open()) {
      kinds(root)
          .forEach(
              (name, kind) -> {
                repeat(root, kind);
                int before = Usage.allocatedBytes();
                repeat(root, kind);
                System.out.println(name + ": " + (Usage.allocatedBytes() - before) / TRIES / 1024);
              });
    }
  }

  private static void repeat(MX root, BiConsumer<MX, NDArray> kind) {
    for (int i = 0; i < TRIES; i++) {
      try (MX mx = root.trusting()) {
        NDArray large = mx.np().ones(LARGE);
        assertThrows(MXNetException.class, () -> kind.accept(mx, large));
      }
      root.waitAll();
    }
  }

  private static Map<String, BiConsumer<MX, NDArray>> kinds(MX root) throws IOException {
    Symbol graph =
        new Symbol()
            .op("_plus_scalar", "shifted", "data", "scalar", "1")
            .op("slice", "corner", "shifted", "begin", "(0,0,0,0)", "end", "(1,1,2,2)")
            .op("_linalg_inverse", "inverse", "corner")
            .op("sum", "total", "inverse")
            .op("broadcast_add", "out", "shifted total");
    Path file = Files.writeString(Path.of("failing-symbol.json"), graph.json("out"));
    Model model = root.loadModel(file, Map.of());
    Files.delete(file);

    Map<String, BiConsumer<MX, NDArray>> kinds = new LinkedHashMap<>();
    kinds.put("an operator", (mx, a) -> failed(mx, a).toFloatArray());
    kinds.put(
        "closed unread",
        (mx, a) -> {
          failed(mx, a).close();
          mx.waitAll();
        });
    kinds.put("skipped", (mx, a) -> mx.np().sum(spoiled(mx, a)).item());
    kinds.put(
        "skipped, with out",
        (mx, a) -> {
          mx.invoke("broadcast_add", List.of(a, failed(mx, a)), Map.of(), List.of(a));
          a.toFloatArray();
        });
    kinds.put(
        "skipped, in oneDNN",
        (mx, a) -> mx.nd().convolution(a, spoiledWeight(mx), Shape.of(1, 1), 1).toFloatArray());
    kinds.put(
        "skipped, with a state",
        (mx, a) ->
            mx.training()
                .invoke("Dropout", List.of(spoiled(mx, a)), Map.of())
                .get(0)
                .toFloatArray());
    kinds.put("a graph", (mx, a) -> model.predict(mx, Map.of("data", a)));
    kinds.put("a skipped graph", (mx, a) -> model.predict(mx, Map.of("data", spoiled(mx, a))));
    kinds.put(
        "a backward pass",
        (mx, a) -> {
          NDArray factor = failed(mx, a);
          a.attachGrad();
          MX tape = mx.recording();
          tape.np().sum(tape.np().multiply(tape.np().exp(a), factor)).backward();
          a.grad().toFloatArray();
        });
    return kinds;
  }

  private static NDArray failed(MX mx, NDArray source) {
    List<NDArray> inputs = List.of(source, mx.array(new long[] {5_000_000}));
    return mx.invoke("_npi_take", inputs, Map.of("mode", "raise")).get(0);
  }

  private static NDArray spoiled(MX mx, NDArray source) {
    return mx.np().add(source, failed(mx, source));
  }

  private static NDArray spoiledWeight(MX mx) {
    return spoiled(mx, mx.np().ones(Shape.of(1, 1, 1, 1)));
  }
}
