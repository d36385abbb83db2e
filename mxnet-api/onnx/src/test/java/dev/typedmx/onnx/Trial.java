package dev.typedmx.onnx;

import ai.onnxruntime.OrtException;
import dev.typedmx.ArrayType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.programs.form.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Holds a model's exports to its own predictions: one for the shapes of some inputs, and one for
 * each extent among those, with the axes that have it left free.
 */
final class Trial {
  /** Has the last word where the two differ, since rounding can move a result by a jump. */
  interface Referee {
    boolean excuses(Map<String, NDArray> inputs, int output, NDArray exported);
  }

  private final MX mx;
  private final Model model;
  private final Path file;
  private final Tally tally;
  private final Referee referee;

  Trial(MX mx, Model model, Path folder, Tally tally, Referee referee) {
    this.mx = mx;
    this.model = model;
    this.file = folder.resolve("trial.onnx");
    this.tally = tally;
    this.referee = referee;
  }

  Trial(MX mx, Model model, Path folder, Tally tally) {
    this(mx, model, folder, tally, (inputs, output, exported) -> false);
  }

  /** An example that the model itself refuses is not counted. */
  void run(String name, Map<String, NDArray> example) throws IOException {
    Optional<List<NDArray>> outputs = predict(example);
    if (outputs.isEmpty()
        || !Stream.concat(example.values().stream(), outputs.get().stream())
            .allMatch(Session::takes)) {
      return;
    }
    if (!compare(name, tally.fixed, types(example, -1), List.of(example))) {
      return;
    }
    for (long extent :
        example.values().stream()
            .flatMapToLong(a -> Arrays.stream(a.shape().toArray()))
            .distinct()
            .toArray()) {
      List<Map<String, NDArray>> others =
          LongStream.of(1, extent + 1, 2 * extent + 3)
              .filter(
                  size ->
                      size != extent
                          && example.values().stream().allMatch(a -> a.shape().size() < 20_000))
              .mapToObj(size -> resized(example, extent, size))
              .filter(inputs -> predict(inputs).isPresent())
              .toList();
      if (!others.isEmpty()) {
        compare(
            name,
            tally.free,
            types(example, extent),
            Stream.concat(Stream.of(example), others.stream()).toList());
      }
    }
  }

  /** Whether it was exported, and is right. */
  boolean compare(
      String name,
      Tally.Count count,
      Map<String, String> types,
      List<Map<String, NDArray>> examples)
      throws IOException {
    try {
      Onnx.export(model, types, file);
    } catch (IllegalArgumentException e) {
      count.refused(name, e.getMessage());
      return false;
    } catch (RuntimeException e) {
      throw new AssertionError(name + " " + types, e);
    }
    count.exported++;
    try (Session session = new Session(file)) {
      for (Map<String, NDArray> inputs : examples) {
        List<NDArray> expected = predict(inputs).orElseThrow();
        List<NDArray> actual = session.run(mx, inputs);
        for (int i = 0; i < expected.size(); i++) {
          Optional<String> fault = difference(expected.get(i), actual.get(i), inputs.values());
          if (fault.isPresent() && !referee.excuses(inputs, i, actual.get(i))) {
            tally.wrong.add(
                "%s %s on %s, output %s: %s"
                    .formatted(name, types, types(inputs, -1).values(), i, fault.get()));
            return false;
          }
        }
      }
      return true;
    } catch (OrtException e) {
      tally.wrong.add(name + " " + types + ": " + e.getMessage());
      return false;
    }
  }

  static Optional<String> difference(NDArray expected, NDArray actual, Collection<NDArray> inputs) {
    ArrayType type = ArrayType.of(expected.dtype(), expected.shape());
    if (!type.fits(actual.dtype(), actual.shape())) {
      return Optional.of(
          "it should be " + type + ", but is " + ArrayType.of(actual.dtype(), actual.shape()));
    }
    double[] right = expected.toDoubleArray();
    double[] given = actual.toDoubleArray();
    int first;
    if (expected.dtype().isFloatingPoint()) {
      double share =
          Stream.concat(Stream.of(expected), inputs.stream())
              .mapToDouble(Trial::rounding)
              .max()
              .orElseThrow();
      double typical =
          0.05 + Arrays.stream(right).filter(Double::isFinite).map(Math::abs).average().orElse(0);
      first =
          IntStream.range(0, right.length)
              .filter(i -> Double.compare(right[i], given[i]) != 0)
              .filter(
                  i ->
                      !Double.isFinite(right[i])
                          || !(Math.abs(right[i] - given[i])
                              <= share * (Math.abs(right[i]) + typical)))
              .findFirst()
              .orElse(-1);
    } else {
      first = Arrays.mismatch(expected.toLongArray(), actual.toLongArray());
    }
    return first < 0
        ? Optional.empty()
        : Optional.of(
            "element %s of %s should be %s, but is %s"
                .formatted(first, type, right[first], given[first]));
  }

  private static double rounding(NDArray array) {
    return switch (array.dtype()) {
      case FLOAT16 -> 4e-3;
      case BFLOAT16 -> 3e-2;
      case FLOAT32 -> 1e-4;
      default -> 1e-6;
    };
  }

  private Optional<List<NDArray>> predict(Map<String, NDArray> inputs) {
    try {
      return Optional.of(model.predict(mx, inputs));
    } catch (IllegalArgumentException | MXNetException refused) {
      return Optional.empty();
    }
  }

  static Map<String, String> types(Map<String, NDArray> inputs, long free) {
    Map<String, String> types = new LinkedHashMap<>();
    inputs.forEach(
        (name, array) ->
            types.put(
                name,
                array.dtype().numpyName()
                    + Arrays.stream(array.shape().toArray())
                        .mapToObj(n -> n == free ? "n" : "" + n)
                        .toList()));
    return types;
  }

  /**
   * The elements repeat along the axes that grow. Fractions move a little, so that they do not tie.
   */
  private Map<String, NDArray> resized(Map<String, NDArray> inputs, long extent, long size) {
    Map<String, NDArray> resized = new LinkedHashMap<>();
    inputs.forEach(
        (name, array) -> {
          Tensor old = Tensor.read(array);
          int[] shape = Arrays.stream(old.shape()).map(n -> n == extent ? (int) size : n).toArray();
          int[] sources =
              IntStream.range(0, Tensor.sizeOf(shape))
                  .map(i -> source(i, shape, old.shape()))
                  .toArray();
          boolean whole = old.all(x -> x == Math.rint(x));
          int[] uses = new int[old.size()];
          Tensor values =
              old.isReal()
                  ? Tensor.of(
                      old.dtype(),
                      shape,
                      Arrays.stream(sources)
                          .mapToDouble(i -> old.reals()[i] * (whole ? 1 : 1 - uses[i]++ / 256.0))
                          .toArray())
                  : Tensor.of(
                      old.dtype(),
                      shape,
                      Arrays.stream(sources).mapToLong(i -> old.wholes()[i]).toArray());
          resized.put(name, values.toArray(mx));
        });
    return resized;
  }

  private static int source(int position, int[] shape, int[] old) {
    int source = 0;
    for (int axis = old.length - 1, stride = 1, rest = position; axis >= 0; axis--) {
      source += rest % shape[axis] % old[axis] * stride;
      stride *= old[axis];
      rest /= shape[axis];
    }
    return source;
  }
}
