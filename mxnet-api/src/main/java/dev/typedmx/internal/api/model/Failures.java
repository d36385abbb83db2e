package dev.typedmx.internal.api.model;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.symbol.Node;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Finds the failure of a run, and words it by the caller's inputs. */
final class Failures {
  private Failures() {}

  /** What a node's inputs hold, after the first, for a kernel that does not name its bad index. */
  static String ranges(Node node, List<NDArray> inputs) {
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < inputs.size(); i++) {
      double[] range = NDArrays.range(inputs.get(i));
      if (range.length > 0 && !node.signature().input(i).isEmpty()) {
        text.append(
            ", where %s holds %s to %s".formatted(node.signature().input(i), range[0], range[1]));
      }
    }
    return text.toString();
  }

  /** A compiled graph's own words would list all its operands. */
  static MXNetException explain(String call, Map<String, NDArray> inputs, MXNetException error) {
    String text = String.valueOf(error.getMessage());
    String marker = ") failed: ";
    int own = text.indexOf(GraphRunner.CALL + "(");
    int end = own < 0 ? -1 : text.indexOf(marker, own);
    StringJoiner message =
        new StringJoiner(", ", call + "(", end < 0 ? marker + text : text.substring(end));
    new TreeMap<>(inputs)
        .forEach(
            (name, array) ->
                message.add(array.isClosed() ? name : name + ": " + NDArrays.layout(array)));
    return new MXNetException(error.kind(), message.toString(), null);
  }
}
