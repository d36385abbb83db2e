package dev.typedmx.internal.api.inference;

import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.inference.Inputs.Axis;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Names;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the axes of a trace's inputs on which the extents that Java read depend. An axis stays free
 * only if dry runs show that they are the same when it is smaller and far larger.
 */
public final class FixedAxes {
  /** An extent that was read. */
  public record Read(Entry array, int axis) {}

  private final Inputs example;
  private final Map<String, Layout> others;
  private final NodeInference inference = new NodeInference();
  private final Set<Axis> fixed = new HashSet<>();

  private FixedAxes(Map<String, Layout> inputs, Map<String, Layout> others) {
    this.example = new Inputs(inputs);
    this.others = others;
  }

  /**
   * Each input's extents, with -1 for those that are free.
   *
   * @param others the layouts of the parameters and constants
   * @throws IllegalStateException if an extent depends on values
   */
  public static Map<String, long[]> of(
      List<Read> reads, Map<String, Layout> inputs, Map<String, Layout> others) {
    FixedAxes axes = new FixedAxes(inputs, others);
    reads.stream()
        .filter(read -> read.array.node().isVariable())
        .forEach(read -> axes.fixed.add(new Axis(read.array.node().name(), read.axis)));
    reads.stream().filter(read -> !read.array.node().isVariable()).forEach(axes::follow);
    Map<String, long[]> extents = new HashMap<>();
    inputs.forEach(
        (name, layout) ->
            extents.put(
                name,
                axes.example.axes(name).stream()
                    .mapToLong(axis -> axes.fixed.contains(axis) ? axes.example.extent(axis) : -1)
                    .toArray()));
    return extents;
  }

  private void follow(Read read) {
    Graph graph = new Graph(List.of(read.array));
    for (Node node : graph.nodes()) {
      if (Group.SIZED_BY_VALUES.has(node.op())) {
        throw new IllegalStateException(
            "Cannot trace a function that reads a shape after calling "
                + Names.quote(node.op())
                + ", whose result's size depends on the values. Some np methods read shapes too."
                + " End the trace at that result, and do the rest outside it.");
      }
    }
    List<Axis> sources =
        example.axes(
            graph.variables().keySet().stream().filter(example.layouts()::containsKey).toList());
    for (Axis axis : sources) {
      if (!fixed.contains(axis) && !isFree(graph, read, axis, sources)) {
        fixed.add(axis);
      }
    }
  }

  /** An axis may be able to change only together with others of its extent. */
  private boolean isFree(Graph graph, Read read, Axis axis, List<Axis> sources) {
    long n = example.extent(axis);
    Long usual = extent(graph, read, example);
    List<Predicate<Axis>> ties =
        List.of(axis::equals, other -> other.index() == axis.index(), other -> true);
    for (Predicate<Axis> tie : ties) {
      List<Axis> tied =
          sources.stream().filter(other -> example.extent(other) == n).filter(tie).toList();
      List<Long> larger = extents(graph, read, tied, LongStream.of(n + 1, 2 * n, 64 * n));
      if (!larger.isEmpty()) {
        LongStream smaller = LongStream.of(1, 2, 3, n / 2, n - 1).filter(m -> m > 0);
        return larger.stream().allMatch(extent -> extent.equals(usual))
            && extents(graph, read, tied, smaller).stream()
                .allMatch(extent -> extent.equals(usual));
      }
    }
    return false;
  }

  /** The extent that was read, for each of these extents of some axes that the graph takes. */
  private List<Long> extents(Graph graph, Read read, List<Axis> axes, LongStream tried) {
    return tried
        .mapToObj(n -> example.withExtent(axes, n))
        .<Long>mapMulti(
            (inputs, found) -> {
              Long extent = extent(graph, read, inputs);
              if (extent != null) {
                found.accept(extent);
              }
            })
        .toList();
  }

  private @Nullable Long extent(Graph graph, Read read, Inputs inputs) {
    Map<String, Layout> variables = new HashMap<>(others);
    variables.putAll(inputs.layouts());
    // A trace leaves no extent to inference.
    Layout layout =
        DryRun.of(inference, graph, (same, shapes) -> same, variables).layout(read.array);
    if (layout == null) {
      return null;
    }
    return read.axis < layout.shape().ndim() ? layout.shape().get(read.axis) : -1;
  }
}
