package dev.typedmx.internal.symbol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.typedmx.internal.symbol.Node.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The layers of the symbol API that take a label, which only their gradient depends on. They are
 * listed in {@code loss-heads.json}, and not in an override, since the processor needs them with no
 * spec at hand.
 */
public final class LossHeads {
  /** The first whose flag is set, or that has none, holds. */
  record Head(List<String> operators, @Nullable String flag, List<Step> steps) {}

  /** It takes the result of the step before, and perhaps the head's data as well. */
  record Step(
      String operator,
      @Nullable String suffix,
      @Nullable Map<String, String> parameters,
      boolean withData) {}

  private static final List<Head> HEADS = read();

  private LossHeads() {}

  /** The graph for inference, in which each is replaced with what it outputs. */
  public static Graph withoutLabels(Graph graph) {
    return graph.map(node -> node.inputs().size() == 2 ? withoutLabel(node) : node);
  }

  private static Node withoutLabel(Node node) {
    for (Head head : HEADS) {
      if (head.operators.contains(node.op())
          && (head.flag == null || node.flag(head.flag, false))) {
        Entry data = node.inputs().get(0);
        Entry last = data;
        for (Step step : head.steps) {
          String name = step.suffix == null ? node.name() : node.name() + step.suffix;
          Map<String, String> parameters = step.parameters == null ? Map.of() : step.parameters;
          Entry[] inputs = step.withData ? new Entry[] {last, data} : new Entry[] {last};
          last = Node.call(step.operator, name, parameters, inputs).output();
        }
        return last.node();
      }
    }
    return node;
  }

  private static List<Head> read() {
    try (InputStream in = requireNonNull(LossHeads.class.getResourceAsStream("loss-heads.json"))) {
      return List.of(new Gson().fromJson(new InputStreamReader(in, UTF_8), Head[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
