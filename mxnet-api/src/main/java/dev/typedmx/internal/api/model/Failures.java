package dev.typedmx.internal.api.model;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.internal.Bridge;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Words the failure of a run by the caller's inputs, in place of all the graph's operands. */
final class Failures {
  private Failures() {}

  static MXNetException explain(String call, Map<String, NDArray> inputs, MXNetException error) {
    String text = String.valueOf(error.getMessage());
    String marker = ") failed: ";
    int own = text.indexOf(call + "(");
    int end = text.indexOf(marker, own);
    if (own < 0 || end < 0) {
      return error;
    }
    StringJoiner message = new StringJoiner(", ", call + "(", text.substring(end));
    new TreeMap<>(inputs)
        .forEach(
            (name, array) ->
                message.add(
                    array.isClosed() ? name : name + ": " + Bridge.get().handle(array).layout()));
    return new MXNetException(error.kind(), message.toString(), null);
  }
}
