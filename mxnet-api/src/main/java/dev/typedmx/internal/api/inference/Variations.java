package dev.typedmx.internal.api.inference;

import static dev.typedmx.internal.api.Operators.OP_RNN;
import static java.util.stream.Collectors.joining;

import dev.typedmx.ArrayType;
import dev.typedmx.DType;
import dev.typedmx.internal.api.inference.Inputs.Axis;
import dev.typedmx.internal.api.inference.Prober.Probe;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Varies one example of a graph's inputs in each axis, in rank and in dtype. An array's type is
 * what it keeps in all the variations that the graph takes.
 */
final class Variations {
  private static final String BATCH = "batch";
  private static final String FREE = "?";

  private final Prober prober;
  private final Probe example;
  private final List<String> names;
  private final List<Probe> sameRank = new ArrayList<>();
  private final List<Probe> otherRank = new ArrayList<>();
  // Each set of axes that can change, but only together.
  private final List<List<Axis>> free = new ArrayList<>();
  private final Map<Axis, Stop> stops = new HashMap<>();
  private final Map<String, Axis> named = new LinkedHashMap<>();

  Variations(Prober prober, Probe example) {
    this.prober = prober;
    this.example = example;
    names = List.copyOf(example.inputs().layouts().keySet());
    sameRank.add(example);
    for (Axis axis : example.inputs().axes(names)) {
      if (free.stream().noneMatch(tied -> tied.contains(axis))) {
        vary(axis);
      }
    }
    List<List<String>> groups = new ArrayList<>(names.stream().map(List::of).toList());
    groups.add(names);
    groups.stream().distinct().forEach(this::vary);
    nameAxes();
  }

  /** Inputs that the graph takes, with a batch of one if it takes that. */
  Inputs example() {
    Axis batch = named.get(BATCH);
    return sameRank.stream()
        .map(Probe::inputs)
        .filter(inputs -> batch != null && inputs.extent(batch) == 1)
        .findFirst()
        .orElse(example.inputs());
  }

  ArrayType ofInput(String name) {
    List<Integer> traded =
        example.inputs().axes(name).stream().filter(this::isTraded).map(Axis::index).toList();
    return type(probe -> probe.inputs().get(name), traded);
  }

  ArrayType of(Entry entry) {
    return type(probe -> probe.run().layout(entry), List.of());
  }

  private void vary(Axis axis) {
    Inputs inputs = example.inputs();
    long extent = inputs.extent(axis);
    List<Axis> peers = inputs.axes(names).stream().filter(a -> inputs.extent(a) == extent).toList();
    List<Axis> ofOthers = peers.stream().filter(a -> !a.input().equals(axis.input())).toList();
    List<List<Axis>> ties = new ArrayList<>(List.of(List.of()));
    ofOthers.stream().limit(8).forEach(peer -> ties.add(List.of(peer)));
    ties.add(ofOthers.stream().filter(peer -> peer.index() == axis.index()).toList());
    ties.add(ofOthers);
    ties.add(peers);
    Stop furthest = null;
    for (List<Axis> others : ties.stream().distinct().toList()) {
      List<Axis> tied = Stream.concat(Stream.of(axis), others.stream()).distinct().toList();
      if (canChange(tied, extent)) {
        free.add(tied);
        return;
      }
      DryRun run = prober.probe(inputs.withExtent(tied, 2 * extent)).map(Probe::run).orElse(null);
      if (run != null && (furthest == null || run.passed() > furthest.run().passed())) {
        furthest = new Stop(tied, run);
      }
    }
    if (furthest != null) {
      stops.put(axis, furthest);
    }
  }

  private boolean isTraded(Axis axis) {
    Stop own = stops.get(axis);
    return own != null
        && stops.values().stream()
            .anyMatch(stop -> own.tradesWith(stop, example, prober.inference));
  }

  private boolean canChange(List<Axis> axes, long extent) {
    // An extent of 1 proves nothing, since it may only broadcast.
    List<Probe> taken =
        accepted(
            axes, LongStream.of(extent + 1, extent - 1, 2 * extent, extent / 2).filter(n -> n > 1));
    if (!taken.isEmpty()) {
      sameRank.addAll(taken);
      sameRank.addAll(accepted(axes, LongStream.of(1, 64 * extent)));
    }
    return !taken.isEmpty();
  }

  private List<Probe> accepted(List<Axis> axes, LongStream extents) {
    return extents
        .mapToObj(extent -> prober.accepted(example.inputs().withExtent(axes, extent)))
        .flatMap(Optional::stream)
        .toList();
  }

  private void vary(List<String> group) {
    Inputs inputs = example.inputs();
    for (DType dtype : ExampleSearch.DTYPES) {
      prober
          .accepted(inputs.with(group, layout -> Layouts.retyped(layout, dtype)))
          .ifPresent(sameRank::add);
    }
    for (boolean leading : new boolean[] {true, false}) {
      prober
          .accepted(inputs.with(group, layout -> withAnotherAxis(layout, leading)))
          .ifPresent(otherRank::add);
    }
  }

  private static Layout withAnotherAxis(Layout layout, boolean leading) {
    LongStream old = Arrays.stream(layout.shape().toArray());
    LongStream added = LongStream.of(5);
    return Layouts.reshaped(
        layout,
        (leading ? LongStream.concat(added, old) : LongStream.concat(old, added)).toArray());
  }

  /** Only the batch and axes that must agree need names. */
  private void nameAxes() {
    Optional<Entry> sequences =
        prober.graph.nodes().stream()
            .filter(node -> node.op().equals(OP_RNN.name()))
            .map(node -> node.inputs().get(0))
            .findFirst();
    // A recurrent layer has its steps first, and then the batch.
    Optional<List<Axis>> batch =
        sequences
            .flatMap(
                data ->
                    free.stream()
                        .filter(tied -> follows(probe -> probe.run().layout(data), 1, tied.get(0)))
                        .findFirst())
            .or(() -> free.stream().filter(tied -> tied.get(0).index() == 0).findFirst());
    batch.ifPresent(tied -> named.put(BATCH, tied.get(0)));
    int count = 0;
    for (List<Axis> tied : free) {
      if (tied.size() > 1 && !named.containsValue(tied.get(0))) {
        named.put(count++ == 0 ? "n" : "n" + count, tied.get(0));
      }
    }
  }

  private boolean follows(Function<Probe, @Nullable Layout> array, int index, Axis axis) {
    return sameRank.stream()
        .allMatch(probe -> extent(array.apply(probe), index) == probe.inputs().extent(axis));
  }

  /** A negative index counts from the end. It is -1 where there is no such axis. */
  private static long extent(@Nullable Layout layout, int index) {
    int rank = layout == null ? 0 : layout.shape().ndim();
    return layout == null || index >= rank || index < -rank
        ? -1
        : layout.shape().get(Math.floorMod(index, rank));
  }

  private ArrayType type(Function<Probe, @Nullable Layout> array, List<Integer> unknownAxes) {
    Layout usual = array.apply(example);
    List<Layout> all = new ArrayList<>();
    for (Probe probe : Stream.concat(sameRank.stream(), otherRank.stream()).toList()) {
      Layout layout = array.apply(probe);
      if (usual == null || layout == null) {
        return ModelTypes.ANY;
      }
      all.add(layout);
    }
    int rank = all.get(0).shape().ndim();
    List<String> extents = new ArrayList<>();
    if (all.stream().allMatch(layout -> layout.shape().ndim() == rank)) {
      for (int i = 0; i < rank; i++) {
        int index = i;
        extents.add(
            unknownAxes.contains(i)
                ? FREE
                : fixed(all, i).or(() -> name(array, index)).orElse(FREE));
      }
    } else {
      for (int i = -1; fixed(all, i).isPresent() && !unknownAxes.contains(rank + i); i--) {
        extents.add(0, fixed(all, i).orElseThrow());
      }
      extents.add(0, "...");
    }
    boolean typed = all.stream().map(Layout::dtype).distinct().count() == 1;
    return ArrayType.parse(
        extents.stream()
            .collect(joining(", ", (typed ? all.get(0).dtype().numpyName() : "") + "[", "]")));
  }

  private static Optional<String> fixed(List<Layout> all, int index) {
    List<Long> extents = all.stream().map(layout -> extent(layout, index)).distinct().toList();
    return extents.size() == 1 && extents.get(0) >= 0
        ? Optional.of(extents.get(0).toString())
        : Optional.empty();
  }

  private Optional<String> name(Function<Probe, @Nullable Layout> array, int index) {
    return named.entrySet().stream()
        .filter(name -> follows(array, index, name.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
