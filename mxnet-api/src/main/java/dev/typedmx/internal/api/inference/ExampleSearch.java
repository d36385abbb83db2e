package dev.typedmx.internal.api.inference;

import static java.util.Comparator.reverseOrder;

import dev.typedmx.DType;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.api.inference.Inputs.Axis;
import dev.typedmx.internal.api.inference.Prober.Probe;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Looks for inputs that a graph takes, since a file seldom declares them and the library infers
 * only forwards. It starts with a guess, and keeps each change that gets a dry run further.
 */
final class ExampleSearch {
  static final List<DType> DTYPES =
      List.of(
          DType.FLOAT32,
          DType.FLOAT64,
          DType.FLOAT16,
          DType.INT32,
          DType.INT64,
          DType.UINT8,
          DType.INT8,
          DType.BOOL);

  // Extents that seldom equal a layer's own, or each other's multiples.
  private static final long ROWS = 7;
  private static final long OTHER = 24;
  private static final List<Integer> RANKS = List.of(4, 3, 1, 2, 5);
  private static final List<Long> SIDES = List.of(256L, 224L, 299L, 512L, 1024L);
  private static final long LARGEST_GUESS = 1 << 20;
  // These bound the time for a graph that takes nothing, or nothing that is tried.
  private static final long MOST_EFFORT = 3_000_000;
  private static final int MOST_CHANGES = 2000;

  private final Prober prober;
  private final WeightFit weights;
  private int changes;

  private ExampleSearch(Prober prober) {
    this.prober = prober;
    weights = new WeightFit(prober);
  }

  static Optional<Probe> find(Prober prober) {
    ExampleSearch search = new ExampleSearch(prober);
    Optional<Probe> best = search.attempt(search.guess());
    while (best.isPresent() && !best.get().run().succeeded()) {
      best = search.improve(best.get());
    }
    return best;
  }

  private Inputs guess() {
    DType usual =
        prober.parameters.values().stream()
            .map(Layout::dtype)
            .filter(dtype -> dtype.isFloatingPoint() && DTYPES.contains(dtype))
            .findFirst()
            .orElse(DType.FLOAT32);
    Map<String, Layout> layouts = new LinkedHashMap<>();
    for (InputRule rule : prober.rules) {
      long[] extents = guess(rule.fixesRank() ? rule.extents().size() : 2);
      for (int i = 0; i < rule.extents().size(); i++) {
        extents[i] = rule.extents().get(i) > 0 ? rule.extents().get(i) : extents[i];
      }
      layouts.put(rule.name(), Layouts.of(rule.dtype() == null ? usual : rule.dtype(), extents));
    }
    return new Inputs(layouts);
  }

  private static long[] guess(int rank) {
    long[] extents = new long[rank];
    Arrays.setAll(extents, i -> i == 0 ? ROWS : OTHER);
    return extents;
  }

  private Optional<Probe> attempt(Inputs inputs) {
    return prober.probe(inputs).map(weights::fitted);
  }

  private Optional<Probe> improve(Probe stuck) {
    for (Inputs changed : changes(stuck)) {
      if (++changes > MOST_CHANGES || prober.effort() > MOST_EFFORT) {
        break;
      }
      Optional<Probe> better =
          attempt(changed).filter(probe -> probe.run().passed() > stuck.run().passed());
      if (better.isPresent()) {
        return better;
      }
    }
    return Optional.empty();
  }

  /** What to try, likeliest first. */
  private List<Inputs> changes(Probe stuck) {
    Inputs now = stuck.inputs();
    List<String> suspects = weights.inputsOf(stuck.run().refuser().output());
    List<List<String>> groups = new ArrayList<>(suspects.stream().map(List::of).toList());
    groups.add(suspects);
    List<Inputs> changed = new ArrayList<>();
    for (List<String> group : groups) {
      List<Axis> spatial = now.axes(group).stream().filter(axis -> axis.index() >= 2).toList();
      SIDES.forEach(side -> changed.add(now.withExtent(spatial, side)));
      for (int rank : RANKS) {
        changed.add(now.with(group, layout -> Layouts.reshaped(layout, guess(rank))));
      }
      for (String other : suspects) {
        long[] extents = now.get(other).shape().toArray();
        changed.add(now.with(group, layout -> Layouts.reshaped(layout, extents)));
      }
      DTYPES.forEach(type -> changed.add(now.with(group, layout -> Layouts.retyped(layout, type))));
    }
    List<Inputs> bases = new ArrayList<>(List.of(now));
    RANKS.forEach(rank -> bases.add(now.with(suspects, was -> Layouts.reshaped(was, guess(rank)))));
    Set<Long> extents = extentsAt(stuck);
    for (Inputs base : bases) {
      for (long extent : extents) {
        for (List<Axis> axes : weights.axesToChange(base, suspects)) {
          changed.add(base.withExtent(axes, extent));
        }
      }
    }
    return changed.stream().distinct().filter(inputs -> !inputs.equals(now)).toList();
  }

  /** The numbers that the refusing node knows of. An extent of 1 may only broadcast, so is last. */
  private static Set<Long> extentsAt(Probe stuck) {
    Node node = stuck.run().refuser();
    Set<Long> extents = new TreeSet<>(reverseOrder());
    extents.add(1L);
    for (Layout input : stuck.run().layouts(node.inputs())) {
      if (input != null) {
        Arrays.stream(input.shape().toArray()).forEach(extents::add);
      }
    }
    for (String parameter : node.parameters().values()) {
      List<Long> numbers = Tuples.parse(parameter);
      extents.addAll(numbers);
      extents.add(numbers.stream().filter(n -> n > 0).reduce(1L, (a, b) -> a * b));
    }
    extents.removeIf(extent -> extent < 1 || extent > LARGEST_GUESS);
    return extents;
  }
}
