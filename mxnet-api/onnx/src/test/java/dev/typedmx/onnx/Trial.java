package dev.typedmx.onnx;

import ai.onnxruntime.OrtException;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.sizes.Differences;
import dev.typedmx.api.sizes.Resizing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
            .filter(n -> n > 0)
            .distinct()
            .toArray()) {
      List<Map<String, NDArray>> others =
          LongStream.of(1, extent + 1, 2 * extent + 3)
              .filter(
                  size ->
                      size != extent
                          && example.values().stream().allMatch(a -> a.shape().size() < 20_000))
              .mapToObj(size -> Resizing.of(example, extent).to(mx, size))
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
          Optional<String> fault = Differences.of(expected.get(i), actual.get(i), inputs.values());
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
}
