package dev.typedmx.internal.api.model;

import static java.util.stream.Collectors.toSet;

import dev.typedmx.internal.api.lowering.Rewrites;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells which batch normalizations keep their moving statistics in training mode.
 *
 * <p>One that could learn is frozen unless its gamma or beta has a gradient. One whose gamma is
 * fixed may have nothing to attach a gradient to, so it is frozen only with the whole model.
 */
final class FrozenLayers {
  private static final int DATA = 0;
  private static final int GAMMA = 1;
  private static final int BETA = 2;
  private static final int MEAN = 3;

  private final Network network;
  private final Set<Node> live;

  private FrozenLayers(Network network, Set<Node> live) {
    this.network = network;
    this.live = live;
  }

  /** The frozen layers of one of a network's graphs, when these variables need gradients. */
  static Set<Node> of(Network network, Graph graph, Set<String> trained) {
    FrozenLayers rules = new FrozenLayers(network, graph.downstreamOf(trained::contains));
    Set<Node> norms = graph.nodes().stream().filter(Rewrites::isBatchNorm).collect(toSet());
    Set<String> learnable = new HashSet<>(network.parameters(false).keySet());
    for (Node norm : norms) {
      if (rules.isFixed(norm)) {
        learnable.remove(input(norm, GAMMA).name());
        learnable.remove(input(norm, BETA).name());
      }
    }
    boolean whole = !learnable.isEmpty() && trained.stream().noneMatch(network.arrays::containsKey);
    return norms.stream().filter(norm -> !rules.trains(norm, whole)).collect(toSet());
  }

  private boolean trains(Node norm, boolean wholeIsFrozen) {
    if (live.contains(input(norm, GAMMA)) || live.contains(input(norm, BETA))) {
      return true;
    }
    return isFixed(norm) && (!wholeIsFrozen || (isBare(norm) && live.contains(input(norm, DATA))));
  }

  /** A model that was traced into another has constants for statistics, and stays as it was. */
  private boolean isFixed(Node norm) {
    return (norm.flag("fix_gamma", true) || isBare(norm)) && isParameter(input(norm, MEAN));
  }

  private boolean isBare(Node norm) {
    return !isParameter(input(norm, GAMMA)) && !isParameter(input(norm, BETA));
  }

  private boolean isParameter(Node node) {
    return node.isVariable() && !network.isConstant(node.name());
  }

  private static Node input(Node norm, int position) {
    return norm.inputs().get(position).node();
  }
}
