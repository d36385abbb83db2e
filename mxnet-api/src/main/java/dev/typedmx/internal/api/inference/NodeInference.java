package dev.typedmx.internal.api.inference;

import static java.util.Collections.nCopies;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.registry.SymbolTypes;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Asks the library what one node gives for some inputs, and remembers. The node's guard goes first,
 * since inference trusts shapes as the kernels do. A null layout is an unknown one.
 */
final class NodeInference {
  private record Question(
      String op,
      Map<String, String> parameters,
      List<Graph> inside,
      List<@Nullable Layout> inputs) {}

  /**
   * @param layouts those of the inputs, and then those of the outputs
   */
  private record Answer(List<@Nullable Layout> layouts, @Nullable RuntimeException refusal) {}

  private final Map<Question, Answer> answers = new HashMap<>();

  /**
   * The layouts of a node's outputs.
   *
   * @throws IllegalArgumentException if its guard refuses the inputs
   * @throws MXNetException if the library does
   */
  List<@Nullable Layout> outputs(Node node, List<@Nullable Layout> inputs) {
    boolean known = inputs.stream().allMatch(Objects::nonNull);
    if (!known && (inputs.get(0) == null || !Group.INFERS_WEIGHTS.has(node.op()))) {
      return nCopies(node.signature().outputs().size(), null);
    }
    Answer answer = ask(node, inputs);
    if (answer.refusal() != null) {
      throw answer.refusal();
    }
    return answer.layouts().subList(inputs.size(), answer.layouts().size());
  }

  /** The inputs that a layer needs for some data, or nothing if it has no weights or refuses it. */
  List<@Nullable Layout> wanted(Node node, @Nullable Layout data) {
    if (data == null || !Group.INFERS_WEIGHTS.has(node.op())) {
      return List.of();
    }
    List<@Nullable Layout> inputs = new ArrayList<>(nCopies(node.inputs().size(), null));
    inputs.set(0, data);
    Answer answer = ask(node, inputs);
    return answer.refusal() != null ? List.of() : answer.layouts().subList(0, inputs.size());
  }

  /** How often the library has been asked. */
  int questions() {
    return answers.size();
  }

  private Answer ask(Node node, List<@Nullable Layout> inputs) {
    return answers.computeIfAbsent(
        new Question(node.op(), node.parameters(), node.subgraphs(), inputs),
        question -> {
          try {
            guard(node, inputs);
            return new Answer(infer(node, inputs), null);
          } catch (IllegalArgumentException | MXNetException e) {
            return new Answer(List.of(), e);
          }
        });
  }

  private static void guard(Node node, List<@Nullable Layout> inputs) {
    // Loading has checked a node without inputs, and a fused one is no direct call.
    boolean fused =
        !node.subgraphs().isEmpty()
            || (Group.COMPILED_ONLY.has(node.op()) && node.flag("quantized", false));
    if (!inputs.isEmpty() && !fused) {
      List<Layout> known = new ArrayList<>();
      for (Layout input : inputs) {
        if (input == null) {
          break;
        }
        known.add(input);
      }
      Operators.named(node.op())
          .checkTypes(
              node.parameters(),
              known.stream().map(Layout::dtype).toList(),
              known.stream().map(Layout::shape).toList());
    }
  }

  private static List<@Nullable Layout> infer(Node node, List<@Nullable Layout> inputs) {
    List<Entry> heads = new ArrayList<>();
    for (Layout input : inputs) {
      Map<String, String> notes = input == null ? Map.of() : InputRule.notes(input);
      heads.add(Node.variable("input" + heads.size(), notes).output());
    }
    heads.addAll(node.withInputs(heads).outputs());
    String json = GraphWriter.json(new Graph(heads));
    return QueueLock.usingRegistries(() -> SymbolTypes.ofOutputs(json));
  }
}
