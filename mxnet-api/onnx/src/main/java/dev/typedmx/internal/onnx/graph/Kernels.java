package dev.typedmx.internal.onnx.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.typedmx.DType;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The dtypes that ONNX Runtime runs an operator in, from {@code kernels.json}. The standard allows
 * more, but a model that used those would not load.
 *
 * @param dtypes null for all
 * @param gives the dtype of its last result, if that is not its operands'
 * @param firstOperand how many inputs come before those that have its dtype
 */
record Kernels(
    List<String> operators, @Nullable List<DType> dtypes, @Nullable DType gives, int firstOperand) {
  private static final Map<String, Kernels> BY_OPERATOR = read();

  static Kernels of(String op) {
    return requireNonNull(BY_OPERATOR.get(op), () -> "kernels.json does not list " + op);
  }

  /** This dtype, or a wider one that holds all its values. */
  DType runIn(String op, DType dtype) {
    if (dtypes == null || dtypes.contains(dtype)) {
      return dtype;
    }
    for (DType wider : List.of(DType.INT32, DType.INT64)) {
      if (!dtype.isFloatingPoint()
          && dtype.byteSize() < wider.byteSize()
          && dtypes.contains(wider)) {
        return wider;
      }
    }
    throw new Refusal("ONNX Runtime has no " + op + " for " + dtype.numpyName());
  }

  private static Map<String, Kernels> read() {
    try (InputStream in = requireNonNull(Kernels.class.getResourceAsStream("kernels.json"))) {
      Map<String, Kernels> all = new HashMap<>();
      for (Kernels entry : new Gson().fromJson(new InputStreamReader(in, UTF_8), Kernels[].class)) {
        entry.operators.forEach(op -> all.put(op, entry));
      }
      return all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
