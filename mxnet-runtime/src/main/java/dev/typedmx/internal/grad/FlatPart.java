package dev.typedmx.internal.grad;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The part of a recorded graph that the heads depend on only through steps without a slope, such as
 * comparisons. The library never visits it, and the gradients of its variables are zero.
 */
final class FlatPart {
  final Set<Recording> calls = new LinkedHashSet<>();
  final Set<Node> variables = new LinkedHashSet<>();
  private final Deque<Node> next = new ArrayDeque<>();

  /** Notes an array at which the gradient stops. */
  void add(Node node) {
    next.add(node);
  }

  /** Finds what lies behind those arrays, other than what the gradient reaches by another way. */
  void walk(Set<Recording> reachedCalls, Set<Node> reachedVariables) {
    while (!next.isEmpty()) {
      Node node = next.pop();
      Recording call = node.madeBy;
      if (!node.isLive()) {
        continue;
      }
      if (call == null) {
        if (!reachedVariables.contains(node)) {
          variables.add(node);
        }
      } else if (!reachedCalls.contains(call) && calls.add(call)) {
        call.uses.stream().filter(Recording.Use::live).forEach(use -> next.add(use.node()));
      }
    }
  }
}
