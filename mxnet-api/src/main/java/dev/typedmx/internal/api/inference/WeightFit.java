package dev.typedmx.internal.api.inference;

import dev.typedmx.internal.api.inference.Inputs.Axis;
import dev.typedmx.internal.api.inference.Prober.Probe;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;

/**
 * Sizes inputs to the weights of the layers that they reach. A layer says what weight it wants for
 * its data, and that grows with the data, so bisection finds the extent.
 */
final class WeightFit {
  private static final long LARGEST_EXTENT = 1 << 24;

  private final Prober prober;
  private final Map<Node, List<String>> sources = new HashMap<>();

  WeightFit(Prober prober) {
    this.prober = prober;
  }

  /** A probe that has come as far as such changes can take it. */
  Probe fitted(Probe start) {
    Probe probe = start;
    while (!probe.run().succeeded()) {
      Optional<Probe> further = pastRefuser(probe);
      if (further.isEmpty()) {
        break;
      }
      probe = further.get();
    }
    return probe;
  }

  /** The inputs of the model that a result is computed from. */
  List<String> inputsOf(Entry entry) {
    return sources.computeIfAbsent(
        entry.node(),
        node -> {
          Set<String> names = new Graph(List.of(entry)).variables().keySet();
          return prober.rules.stream().map(InputRule::name).filter(names::contains).toList();
        });
  }

  /**
   * The sets of axes to give one extent: an image's sides, each axis, and the same of all inputs.
   */
  List<List<Axis>> axesToChange(Inputs inputs, List<String> names) {
    List<Axis> all = inputs.axes(names);
    List<List<Axis>> sets = new ArrayList<>();
    sets.add(all.stream().filter(axis -> axis.index() >= 2).toList());
    for (int i = all.size() - 1; i >= 0; i--) {
      Axis one = all.get(i);
      sets.add(List.of(one));
      sets.add(all.stream().filter(axis -> axis.index() == one.index()).toList());
    }
    return sets.stream().filter(set -> !set.isEmpty()).distinct().toList();
  }

  private Optional<Probe> pastRefuser(Probe stuck) {
    Node layer = stuck.run().refuser();
    int place = weightPlace(stuck, layer);
    if (place < 0) {
      return withWantedStates(stuck, layer);
    }
    Layout weight = stuck.run().layout(layer.inputs().get(place));
    long target = weight == null ? 0 : weight.shape().size();
    Inputs now = stuck.inputs();
    List<List<Axis>> sets = axesToChange(now, inputsOf(layer.inputs().get(0)));
    for (List<Axis> axes : sets) {
      Optional<Probe> found = sized(now, axes, stuck, place, target);
      if (found.isPresent()) {
        return found;
      }
    }
    // No square image fits, but with one row of features a width does.
    for (List<Axis> axes : sets) {
      if (axes.size() > 1 && axes.get(0).index() >= 2) {
        long side = least(n -> wantedSize(now.withExtent(axes, n), layer, place) > 0);
        List<Axis> last = List.of(axes.get(axes.size() - 1));
        return sized(now.withExtent(axes, side), last, stuck, place, target);
      }
    }
    return Optional.empty();
  }

  /** The place of the layer's first parameter that is not as it wants, or -1. */
  private int weightPlace(Probe probe, Node layer) {
    List<Layout> wanted = wanted(probe, layer);
    for (int i = 1; i < wanted.size(); i++) {
      Layout given = probe.run().layout(layer.inputs().get(i));
      if (given != null
          && inputsOf(layer.inputs().get(i)).isEmpty()
          && given.shape().size() != wanted.get(i).shape().size()) {
        return i;
      }
    }
    return -1;
  }

  private Optional<Probe> sized(Inputs base, List<Axis> axes, Probe stuck, int place, long target) {
    Node layer = stuck.run().refuser();
    long extent = base.extent(axes.get(0));
    if (wantedSize(base.withExtent(axes, 2 * extent + 32), layer, place)
        <= wantedSize(base, layer, place)) {
      return Optional.empty();
    }
    long least = least(n -> wantedSize(base.withExtent(axes, n), layer, place) >= target);
    return prober
        .probe(base.withExtent(axes, least))
        .flatMap(
            probe ->
                probe.run().passed() == stuck.run().passed()
                    ? withWantedStates(probe, layer)
                    : Optional.of(probe))
        .filter(probe -> probe.run().passed() > stuck.run().passed());
  }

  /** Gives the layer's other inputs, such as a first state, the layouts that it wants. */
  private Optional<Probe> withWantedStates(Probe stuck, Node layer) {
    List<Layout> wanted = wanted(stuck, layer);
    Inputs inputs = stuck.inputs();
    for (int i = 1; i < wanted.size(); i++) {
      Layout state = wanted.get(i);
      List<String> names = inputsOf(layer.inputs().get(i));
      if (names.size() == 1 && !inputsOf(layer.inputs().get(0)).containsAll(names)) {
        inputs = inputs.with(names, was -> state);
      }
    }
    return prober.probe(inputs).filter(probe -> probe.run().passed() > stuck.run().passed());
  }

  /** 0 if the layer is not reached, or refuses its data. */
  private long wantedSize(Inputs inputs, Node layer, int place) {
    List<Layout> wanted = prober.probe(inputs).map(probe -> wanted(probe, layer)).orElse(List.of());
    return wanted.isEmpty() ? 0 : wanted.get(place).shape().size();
  }

  /** A layout for each input of a layer, or nothing. */
  private List<Layout> wanted(Probe probe, Node layer) {
    List<Layout> known = new ArrayList<>();
    if (!layer.inputs().isEmpty()) {
      for (Layout input :
          prober.inference.wanted(layer, probe.run().layout(layer.inputs().get(0)))) {
        if (input == null) {
          return List.of();
        }
        known.add(input);
      }
    }
    return known;
  }

  /** The least extent that is large enough, or about the largest if none is. */
  private static long least(LongPredicate enough) {
    long high = 1;
    while (high < LARGEST_EXTENT && !enough.test(high)) {
      high *= 2;
    }
    long low = high / 2;
    while (high < LARGEST_EXTENT && high - low > 1) {
      long middle = (low + high) / 2;
      if (enough.test(middle)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }
}
