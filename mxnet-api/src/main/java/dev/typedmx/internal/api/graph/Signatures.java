package dev.typedmx.internal.api.graph;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.registry.OperatorSymbol;
import dev.typedmx.internal.registry.Registry;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Signature;
import java.util.List;
import java.util.stream.IntStream;

/** Asks the library what an operator takes and gives, with a node's parameters. */
final class Signatures {
  private static final int MOST_OUTPUTS = 1 << 16;

  private Signatures() {}

  /** Needs a platform thread. The node may have too few inputs. */
  static Signature of(Node node, Registry.Operator operator) throws GraphException {
    // The library makes as many inputs and outputs as these ask for.
    checkAtMost(node, operator.keyVarNumArgs(), node.inputs().size());
    for (String key : List.of("num_args", "num_weights", "num_arrays")) {
      checkAtMost(node, key, node.inputs().size());
    }
    for (String key : List.of("num_outputs", "sections")) {
      checkAtMost(node, key, MOST_OUTPUTS);
    }
    List<String> declared =
        operator.entry().arguments().stream()
            .filter(argument -> argument.type().matches("(?i)(NDArray|Symbol).*"))
            .map(Registry.Argument::name)
            .filter(name -> !name.equals("bias") || !node.flag("no_bias", false))
            .toList();
    List<String> given = IntStream.range(0, node.inputs().size()).mapToObj(i -> "#" + i).toList();
    try (OperatorSymbol symbol = new OperatorSymbol(node.op(), node.parameters())) {
      try {
        symbol.compose(given);
      } catch (MXNetException e) {
        throw new GraphException(
            node + " cannot take " + given.size() + " inputs: " + e.getMessage());
      }
      List<String> needed = symbol.inputs();
      return new Signature(
          IntStream.range(0, needed.size())
              .mapToObj(i -> i >= given.size() ? needed.get(i) : nameAt(declared, i))
              .toList(),
          symbol.mutated().stream().map(needed::indexOf).toList(),
          symbol.outputs());
    } catch (MXNetException e) {
      throw new GraphException(node + " has parameters that MXNet refuses: " + e.getMessage());
    }
  }

  private static String nameAt(List<String> names, int position) {
    return position < names.size() ? names.get(position) : "";
  }

  private static void checkAtMost(Node node, String key, int most) throws GraphException {
    long count = Tuples.single(node, key);
    if (node.attributes().containsKey(key) && (count < 0 || count > most)) {
      throw new GraphException(
          "%s has %s inputs and %s=%s, which must be from 0 to %s"
              .formatted(node, node.inputs().size(), key, node.attributes().get(key), most));
    }
  }
}
