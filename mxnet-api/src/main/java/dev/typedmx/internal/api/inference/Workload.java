package dev.typedmx.internal.api.inference;

import dev.typedmx.DType;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.Contraction;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.value.Layout;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a graph has to do for one layout of its inputs.
 *
 * @param compiles whether that is known to keep every guard's rules, and to need no substitute. If
 *     not, the graph runs call by call.
 * @param large whether it is worth more threads
 * @param even the sums and the products of float32 matrices that could broadcast, and do not
 */
public record Workload(boolean compiles, boolean large, Set<Node> even) {
  /** For inputs that a dry run says nothing of. */
  public static final Workload UNKNOWN = new Workload(false, false, Set.of());

  private static final Contraction MATMUL = new Contraction("ij", "jk", "ik", true);

  // In multiplications. With fewer, the threads would mostly wait for each other.
  private static final double LARGE = 1 << 24;
  private static final double LARGE_FOR_EACH_NODE = 1 << 16;

  /** Whether a node's layouts make a difference here. */
  static boolean dependsOn(Node node) {
    return multiplies(node) || Group.BROADCAST_SUM.has(node.op()) || Group.TOTALS.has(node.op());
  }

  private static boolean multiplies(Node node) {
    return Group.MULTIPLIES.has(node.op()) || Contraction.of(node).isPresent();
  }

  static Workload of(Graph graph, DryRun run) {
    double work = 0;
    int calls = 0;
    Set<Node> even = new HashSet<>();
    for (Node node : graph.nodes()) {
      calls += node.isVariable() ? 0 : 1;
      List<@Nullable Layout> inputs = run.layouts(node.inputs());
      Layout a = inputs.size() < 2 ? null : inputs.get(0);
      Layout b = inputs.size() < 2 ? null : inputs.get(1);
      Layout result = run.layout(node.output());
      if (a == null || b == null || result == null) {
        continue;
      }
      if (multiplies(node)) {
        // Exact for two matrices, and near enough for the rest.
        work += Math.sqrt((double) a.shape().size() * b.shape().size() * result.shape().size());
      }
      if (Group.BROADCAST_SUM.has(node.op()) ? a.equals(b) : isEvenProduct(node, a, b)) {
        even.add(node);
      }
    }
    return new Workload(
        run.succeeded()
            && !run.wasBlind()
            && graph.nodes().stream().noneMatch(node -> isHalfTotal(node, run)),
        work >= Math.max(LARGE, LARGE_FOR_EACH_NODE * calls),
        Set.copyOf(even));
  }

  private static boolean isHalfTotal(Node node, DryRun run) {
    Layout data =
        !node.isVariable() && Group.TOTALS.has(node.op()) ? run.layout(node.inputs().get(0)) : null;
    return data != null && data.dtype() == DType.FLOAT16;
  }

  private static boolean isEvenProduct(Node node, Layout a, Layout b) {
    return a.dtype() == DType.FLOAT32
        && b.dtype() == DType.FLOAT32
        && (Group.BROADCAST_PRODUCT.has(node.op()) ? Optional.of(MATMUL) : Contraction.of(node))
            .filter(formula -> formula.isEven(a.shape(), b.shape()))
            .isPresent();
  }
}
