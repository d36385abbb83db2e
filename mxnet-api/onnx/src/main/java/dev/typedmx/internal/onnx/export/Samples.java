package dev.typedmx.internal.onnx.export;

import static java.util.Objects.requireNonNull;

import dev.typedmx.ArrayType;
import dev.typedmx.Device;
import dev.typedmx.Extent;
import dev.typedmx.MXNetException;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.export.ModelView;
import dev.typedmx.internal.api.inference.Inspection.Settled;
import dev.typedmx.internal.value.Layout;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sizes of the free axes that a model takes. MXNet infers only from numbers, so these are how an
 * export learns the rank and the dtype of each array.
 */
final class Samples {
  // Some are small enough to be squeezed, some suit images, and some outgrow a slice's bounds.
  private static final List<Long> USUAL =
      List.of(
          7L, 1L, 2L, 3L, 1024L, 224L, 24L, 4L, 5L, 6L, 8L, 9L, 10L, 12L, 16L, 28L, 32L, 64L, 100L,
          128L, 256L, 299L, 384L, 512L, 4099L);
  private static final int PER_NAME = 5;

  /**
   * The sizes, the inputs that they give, and the graph with its open extents settled for those.
   */
  record Sample(Map<String, Long> sizes, Map<String, Layout> inputs, Settled settled) {}

  private final ModelView model;
  private final Map<String, ArrayType> types;
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<Long> candidates = new LinkedHashSet<>(USUAL);
  private final Map<Map<String, Long>, Optional<Sample>> tried = new LinkedHashMap<>();
  private @Nullable IllegalArgumentException firstRefusal;

  private Samples(ModelView model, Map<String, ArrayType> types) {
    this.model = model;
    this.types = types;
    types.values().forEach(type -> type.extents().forEach(this::collectNames));
  }

  /** Each name has at least two sizes among them. The types have no {@code ?} left. */
  static List<Sample> of(ModelView model, Map<String, ArrayType> types) {
    Samples samples = new Samples(model, types);
    Map<String, Long> first = samples.first().sizes();
    samples.names.forEach(name -> samples.vary(first, name));
    return samples.tried.values().stream().flatMap(Optional::stream).toList();
  }

  private void collectNames(Extent extent) {
    if (extent instanceof Extent.Named named) {
      names.add(named.name());
    } else if (extent instanceof Extent.Arithmetic arithmetic) {
      collectNames(arithmetic.left());
      collectNames(arithmetic.right());
    }
  }

  /** A batch is usually first, and must be small for the other axes to be large. */
  private Sample first() {
    for (long size : USUAL) {
      for (long rows : new long[] {Math.min(size, 2), 1, size}) {
        Map<String, Long> sizes = new HashMap<>();
        names.forEach(name -> sizes.put(name, isFirstAxis(name) ? rows : size));
        Optional<Sample> sample = attempt(sizes);
        if (sample.isPresent()) {
          return sample.get();
        }
      }
    }
    return fromExample()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The model cannot take %s%s. %s"
                        .formatted(
                            types,
                            names.isEmpty() ? "" : " at any size that was tried",
                            requireNonNull(firstRefusal).getMessage()),
                    firstRefusal));
  }

  private boolean isFirstAxis(String name) {
    return types.values().stream()
        .anyMatch(type -> type.extents().indexOf(new Extent.Named(name)) == 0);
  }

  private Optional<Sample> fromExample() {
    Map<String, Long> sizes = new HashMap<>();
    if (!names.isEmpty()) {
      model
          .inspection()
          .example()
          .forEach(
              (input, layout) -> {
                List<Extent> extents = requireNonNull(types.get(input)).extents();
                for (int i = 0; i < Math.min(extents.size(), layout.shape().ndim()); i++) {
                  if (extents.get(i) instanceof Extent.Named named) {
                    sizes.put(named.name(), layout.shape().get(i));
                  }
                }
              });
    }
    return sizes.keySet().equals(names) ? attempt(sizes) : Optional.empty();
  }

  /** Names that must be equal, or in proportion, can change only together. */
  private void vary(Map<String, Long> first, String name) {
    long own = requireNonNull(first.get(name));
    Collections.addAll(candidates, own + 1, 2 * own, 3 * own);
    List<Function<Long, Map<String, Long>>> changes =
        List.of(
            size -> changed(first, name::equals, size),
            size -> changed(first, other -> Objects.equals(first.get(other), own), size));
    for (Function<Long, Map<String, Long>> change : changes) {
      int found = 0;
      for (Iterator<Long> sizes = candidates.iterator(); sizes.hasNext() && found < PER_NAME; ) {
        long size = sizes.next();
        found += size != own && attempt(change.apply(size)).isPresent() ? 1 : 0;
      }
      if (found > 0) {
        return;
      }
    }
    throw new IllegalArgumentException(
        "The axis %s of %s cannot be free: of the sizes that were tried, the model takes only %s"
            .formatted(name, types, own));
  }

  private static Map<String, Long> changed(
      Map<String, Long> sizes, Predicate<String> which, long size) {
    Map<String, Long> copy = new HashMap<>(sizes);
    copy.replaceAll((name, old) -> which.test(name) ? size : old);
    return copy;
  }

  private Optional<Sample> attempt(Map<String, Long> sizes) {
    return tried.computeIfAbsent(
        sizes,
        unseen -> {
          try {
            Map<String, Layout> inputs = new HashMap<>();
            types.forEach((name, type) -> inputs.put(name, layout(type, sizes)));
            return Optional.of(new Sample(sizes, inputs, model.inspection().settledFor(inputs)));
          } catch (IllegalArgumentException | ArithmeticException | MXNetException e) {
            if (firstRefusal == null) {
              firstRefusal = new IllegalArgumentException(e.getMessage(), e);
            }
            return Optional.empty();
          }
        });
  }

  private static Layout layout(ArrayType type, Map<String, Long> sizes) {
    long[] extents = type.extents().stream().mapToLong(e -> e.value(sizes).orElseThrow()).toArray();
    return Layout.dense(Shape.of(extents), type.dtype().orElseThrow(), Device.cpu());
  }
}
