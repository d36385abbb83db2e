package dev.typedmx.onnx;

import dev.typedmx.NDArray;
import dev.typedmx.api.Model;
import dev.typedmx.api.model.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds exports to every bit of an int64, for which ONNX Runtime's own kernels do not all care. */
final class IntegersTest extends Fixture {
  private static final long ODD = (1L << 53) + 1;
  private static final long BIT_31 = (1L << 31) + 7;

  private final NDArray data =
      mx.array(
          new long[][] {
            {ODD, ODD + 2, ODD + 1, -ODD, 5},
            {3, BIT_31, 5, -BIT_31, -1},
            {BIT_31, 1, 1, 3, -7},
            {ODD - 1, ODD + 3, 2, -3, BIT_31}
          });

  private void assertExact(Symbol net, String heads, String type) throws IOException {
    Model model =
        mx.loadModel(Files.writeString(folder.resolve("net.json"), net.json(heads)), Map.of());
    assertExports(model, Map.of("data", type), List.of(Map.of("data", data)));
  }

  @Test
  void comparisonsKeepTheOrder() throws IOException {
    Symbol net = new Symbol().op("reverse", "other", "data", "axis", "0");
    List<String> ops =
        List.of("maximum", "minimum", "greater", "greater_equal", "lesser", "lesser_equal");
    ops.forEach(op -> net.op("broadcast_" + op, op, "data other"));

    assertExact(net.op("sign", "sign", "data"), "sign " + String.join(" ", ops), "int64[n, m]");
  }

  @Test
  void aNarrowerIntegerWrapsAroundAfterAnotherCast() throws IOException {
    Symbol net =
        new Symbol()
            .op("Cast", "real", "data", "dtype", "float64")
            .op("Cast", "wide", "real", "dtype", "int64")
            .op("Cast", "y", "wide", "dtype", "int32");

    assertExact(net, "y", "int64[n, m]");
  }

  @Test
  void reductionsAreNotRounded() throws IOException {
    for (String axis : List.of("0", "1", "(0,1)")) {
      Symbol net = new Symbol();
      List.of("sum", "max", "min").forEach(op -> net.op(op, op, "data", "axis", axis));
      assertExact(net, "sum max min", "int64[n, m]");
    }
    Symbol product =
        new Symbol()
            .op("slice", "rows", "data", "begin", "(1,)", "end", "(3,)")
            .op("prod", "y", "rows", "axis", "1");
    assertExact(product, "y", "int64[4, 5]");
    assertExact(
        new Symbol().op("_npi_einsum", "y", "data", "subscripts", "ij->i", "num_args", "1"),
        "y",
        "int64[n, m]");
  }
}
