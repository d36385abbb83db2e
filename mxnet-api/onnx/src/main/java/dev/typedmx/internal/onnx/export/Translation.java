package dev.typedmx.internal.onnx.export;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a table. docs/onnx.md describes its fields.
 *
 * @param operators those whose inputs are the formula's x, y and z
 * @param scalarSecond those whose y is their parameter {@code scalar}
 * @param scalarFirst those whose x is
 */
record Translation(
    @Nullable List<String> operators,
    @Nullable List<String> scalarSecond,
    @Nullable List<String> scalarFirst,
    @Nullable Map<String, String> when,
    @Nullable Kind on,
    @Nullable Operands in,
    @Nullable String formula,
    @Nullable Map<String, Double> floats,
    @Nullable Map<String, Double> doubles,
    @Nullable String by,
    @Nullable List<String> with,
    @Nullable List<String> ignores,
    @Nullable String refuse) {
  private static final String TRANSLATORS = "dev.typedmx.internal.onnx.operators.";

  /** The dtypes that an entry is for. */
  enum Kind {
    REALS,
    INTEGERS
  }

  /** What a formula computes in, if not the result's dtype. */
  enum Operands {
    COMMON,
    BOOL,
    FIRST
  }

  Stream<String> names() {
    return Stream.of(operators, scalarSecond, scalarFirst)
        .filter(Objects::nonNull)
        .flatMap(List::stream);
  }

  List<String> words() {
    return with == null ? List.of() : with;
  }

  /** A parameter that is not set counts as empty text. */
  boolean suits(Call call) {
    return (when == null
            || when.entrySet().stream()
                .allMatch(c -> call.parameters().text(c.getKey(), "").matches(c.getValue())))
        && (on == null || (on == Kind.REALS) == dtype(call).isFloatingPoint());
  }

  /** Each result is a Tensor, or an Operand if the translator knows its samples. */
  List<?> apply(String op, Call call) {
    if (ignores != null) {
      call.parameters().ignore(ignores.toArray(String[]::new));
    }
    if (refuse != null) {
      throw new Refusal(refuse);
    }
    Object result = formula != null ? evaluate(op, formula, call) : translate(call);
    return result instanceof List<?> several ? several : List.of(result);
  }

  private Tensor evaluate(String op, String text, Call call) {
    DType dtype = dtype(call);
    List<Tensor> operands = new ArrayList<>(call.inputs());
    if (operators == null || !operators.contains(op)) {
      call.parameters().ignore("is_int");
      Tensor scalar = call.graph().constant(dtype, call.parameters().real("scalar", 1));
      operands.add(scalarFirst != null && scalarFirst.contains(op) ? 0 : 1, scalar);
    }
    return Formula.of(
        text,
        call.graph().constant(dtype, 0),
        name ->
            switch (name) {
              case "x", "y", "z" -> operands.get("xyz".indexOf(name)).cast(dtype);
              case "condition" -> operands.get(0).cast(DType.BOOL);
              default -> call.graph().constant(dtype, number(call, name));
            },
        name -> number(call, name));
  }

  /** A name may have an underscore before it, to tell it from an operand's. */
  private double number(Call call, String name) {
    String key = name.replaceFirst("^_", "");
    Double single = floats == null ? null : floats.get(key);
    return single != null
        ? call.parameters().single(key, single)
        : call.parameters().real(key, requireNonNull(requireNonNull(doubles).get(key), key));
  }

  private DType dtype(Call call) {
    if (in == null) {
      return call.dtype();
    }
    return switch (in) {
      case BOOL -> DType.BOOL;
      case FIRST -> call.input(0).dtype();
      case COMMON -> common(call);
    };
  }

  /** As C compares them, with a scalar that is no integer as a double. */
  private static DType common(Call call) {
    List<DType> dtypes = call.inputs().stream().map(Tensor::dtype).distinct().toList();
    boolean real = !call.parameters().flag("is_int", true);
    return dtypes.stream()
        .filter(DType::isFloatingPoint)
        .max(Comparator.comparingInt(DType::byteSize))
        .orElse(real ? DType.FLOAT64 : dtypes.size() == 1 ? dtypes.get(0) : DType.INT64);
  }

  private Object translate(Call call) {
    try {
      return translator().invoke(null, call);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("There is no translator " + by, e);
    }
  }

  Method translator() throws ReflectiveOperationException {
    String[] parts = requireNonNull(by).split("\\.", 2);
    return Class.forName(TRANSLATORS + parts[0]).getMethod(parts[1], Call.class);
  }
}
