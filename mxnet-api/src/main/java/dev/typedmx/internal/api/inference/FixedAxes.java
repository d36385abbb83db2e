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
  /** An extent that was read, or for an axis of -1, the number of axes. */
  public record Read(Entry array, int axis) {}

  private final Inputs example;
  private final Map<String, Layout> others;
  private final NodeInference inference = new NodeInference();
  private final Set<Axis> fixed = new HashSet<>();

  /**
   * @param others the layouts of the parameters and constants
   */
  public FixedAxes(Map<String, Layout> inputs, Map<String, Layout> others) {
    this.example = new Inputs(inputs);
    this.others = others;
  }

  /** An input's extents, with -1 for those that are free. */
  public long[] extents(String input) {
    return example.axes(input).stream()
        .mapToLong(axis -> fixed.contains(axis) ? example.extent(axis) : -1)
        .toArray();
  }

  /** What was read for the example, or null if that depends on values. */
  public @Nullable Long usual(Read read) {
    return extent(new Graph(List.of(read.array)), read, example);
  }

  /**
   * Fixes the axes that something read depends on.
   *
   * @throws IllegalStateException if it depends on values
   */
  public void fix(Read read) {
    fix(read, axis -> true);
  }

  /** The same, for just the axes whose extent is 1. */
  public void fixOnes(Read read) {
    fix(read, axis -> example.extent(axis) == 1);
  }

  private void fix(Read read, Predicate<Axis> which) {
    if (read.array.node().isVariable()) {
      fixed.add(new Axis(read.array.node().name(), read.axis));
      return;
    }
    Graph graph = new Graph(List.of(read.array));
    for (Node node : graph.nodes()) {
      if (Group.SIZED_BY_VALUES.has(node.op())) {
        throw new IllegalStateException(
            "Cannot trace a function that reads a shape after calling "
                + Names.quote(node.op())
                + ", whose result's size depends on the values. Some np methods read shapes too."
                + " End the trace at that result, and do the rest outside it. If the result is empty"
                + " for the example, try one for which it is not.");
      }
    }
    List<Axis> sources =
        example.axes(
            graph.variables().keySet().stream().filter(example.layouts()::containsKey).toList());
    for (Axis axis : sources) {
      if (which.test(axis) && !fixed.contains(axis) && !isFree(graph, read, axis, sources)) {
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
    int ndim = layout.shape().ndim();
    return read.axis < 0 ? ndim : read.axis < ndim ? layout.shape().get(read.axis) : -1;
  }
}
