package dev.typedmx.internal.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.api.arrays.ArrayFiles;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.c.Line;
import dev.typedmx.internal.edge.NDArrays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Saves and loads a layer's parameters.
 *
 * @param olderForms those of the layers that have one, by the start of their names
 */
public record Checkpoint(Map<String, NDArray> parameters, Map<String, OlderForm> olderForms) {
  private static final int MOST_SHOWN = 8;

  public void save(Path file) throws IOException {
    try (StepScope s = scope()) {
      Map<String, NDArray> arrays = new LinkedHashMap<>(parameters);
      if (ApiLine.LINE == Line.V1_9) {
        olderForms.forEach((prefix, form) -> form.write(s, prefix, arrays));
      }
      ArrayFiles.save(s, file, arrays);
    }
  }

  public void load(Path file, boolean allowMissing, boolean ignoreExtra) throws IOException {
    try (StepScope s = scope()) {
      Map<String, NDArray> saved = ArrayFiles.load(s, file);
      try {
        load(saved, allowMissing, ignoreExtra);
      } catch (IllegalArgumentException e) {
        throw new IOException("Cannot load " + file + ". " + e.getMessage(), e);
      }
    }
  }

  /** Writes nothing until all is known to fit. */
  public void load(Map<String, NDArray> saved, boolean allowMissing, boolean ignoreExtra) {
    try (StepScope s = scope()) {
      Map<String, NDArray> given = unmarked(saved);
      olderForms.forEach((prefix, form) -> form.read(s, prefix, given));
      check(given, allowMissing, ignoreExtra);
      copies(s, given).forEach((parameter, copy) -> s.bare.copyto(copy, parameter));
    }
  }

  private StepScope scope() {
    parameters.forEach(
        (name, array) -> {
          if (array.isClosed()) {
            throw new IllegalStateException(
                "The parameter " + name + " is closed, or the scope that made it is");
          }
        });
    return StepScope.open(
        parameters.values().stream().findFirst().map(NDArray::device).orElse(Device.cpu()));
  }

  /** An export marks each name as an argument's or a statistic's. */
  private Map<String, NDArray> unmarked(Map<String, NDArray> saved) {
    Map<String, NDArray> given = new LinkedHashMap<>();
    saved.forEach(
        (key, array) -> {
          String name = parameters.containsKey(key) ? key : key.replaceFirst("^(arg|aux):", "");
          if (given.put(name, requireNonNull(array, () -> key + " is null")) != null) {
            throw new IllegalArgumentException(name + " is given twice.");
          }
        });
    return given;
  }

  private void check(Map<String, NDArray> given, boolean allowMissing, boolean ignoreExtra) {
    List<String> misfits = new ArrayList<>();
    // An array that layers share needs only one of its names.
    Set<NDArray> found = new HashSet<>();
    parameters.forEach(
        (name, parameter) -> {
          NDArray array = given.get(name);
          if (array != null) {
            found.add(parameter);
            misfit(name, array, parameter.shape(), parameter.dtype()).ifPresent(misfits::add);
            if (parameter.isReadOnly()) {
              misfits.add(name + " is read-only.");
            }
          }
        });
    List<String> missing =
        parameters.keySet().stream().filter(n -> !found.contains(parameters.get(n))).toList();
    List<String> extra = given.keySet().stream().filter(n -> !parameters.containsKey(n)).toList();
    boolean unrelated = found.isEmpty() && !parameters.isEmpty();
    List<String> faults = new ArrayList<>();
    if (!missing.isEmpty() && (!allowMissing || unrelated)) {
      faults.add("These parameters are missing: " + some(missing, ", ") + ".");
    }
    if (!extra.isEmpty() && (!ignoreExtra || unrelated)) {
      faults.add("The layer has no parameters named " + some(extra, ", ") + ".");
    }
    if (!misfits.isEmpty()) {
      faults.add(some(misfits, " "));
    }
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(String.join(" ", faults));
    }
  }

  /** Why an array cannot be a parameter. Any real dtype stands for any other. */
  static Optional<String> misfit(String name, NDArray array, Shape shape, DType dtype) {
    if (!array.shape().equals(shape)) {
      return Optional.of(
          "%s has the shape %s, but the layer needs %s.".formatted(name, array.shape(), shape));
    }
    boolean real = dtype.isFloatingPoint();
    return (real ? array.dtype().isFloatingPoint() : array.dtype() == dtype)
        ? Optional.empty()
        : Optional.of(
            "%s is %s, but the layer needs %s."
                .formatted(name, array.dtype().numpyName(), real ? "reals" : dtype.numpyName()));
  }

  /** By parameter. They are copies, since a given array may itself be about to be overwritten. */
  private Map<NDArray, NDArray> copies(StepScope s, Map<String, NDArray> given) {
    Map<NDArray, NDArray> copies = new LinkedHashMap<>();
    parameters.forEach(
        (name, parameter) -> {
          NDArray array = given.get(name);
          if (array != null) {
            NDArray copy = s.np.cast(s.dense(array), parameter.dtype());
            NDArrays.await(copy);
            NDArray other = copies.put(parameter, copy);
            if (other != null && !Arrays.equals(other.toRawBytes(), copy.toRawBytes())) {
              throw new IllegalArgumentException(
                  name + " is shared by two layers, but is given other values for each.");
            }
          }
        });
    return copies;
  }

  private static String some(List<String> all, String separator) {
    String shown = String.join(separator, all.subList(0, Math.min(all.size(), MOST_SHOWN)));
    return all.size() > MOST_SHOWN ? shown + " and " + (all.size() - MOST_SHOWN) + " more" : shown;
  }
}
