package dev.typedmx.codegen.symbol;

import java.util.List;
import java.util.Map;

/**
 * An exported graph, in which each node comes after its inputs.
 *
 * @param heads the outputs
 */
record Graph(List<Node> nodes, List<Entry> heads) {
  /** A call of an operator, or a variable: an input, a label or a weight. */
  record Node(String operator, String name, Map<String, String> attributes, List<Entry> inputs) {
    boolean isVariable() {
      return operator.equals("null");
    }
  }

  /** One output of a node; both count from 0. */
  record Entry(int node, int output) {}
}
