package dev.typedmx.internal.grad;

import dev.typedmx.internal.call.Callee;
import dev.typedmx.internal.call.Kernel;
import dev.typedmx.internal.call.Modes;
import dev.typedmx.internal.call.Recorder;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.spi.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One recorded call: the arrays that its backward pass may read, as they were when it ran. */
public final class Recording implements Recorder {
  /**
   * An array that the call used or made.
   *
   * @param live whether it is an input that is a variable, or was computed from one
   * @param sloped whether a gradient flows on into it
   */
  record Use(Node node, int writes, boolean live, boolean sloped) {}

  final String name;

  /** Whether it ran in training mode, or null if that makes no difference to its gradient. */
  volatile @Nullable Boolean training;

  /** Guarded by {@link Node#GRAPH}. */
  final List<Use> uses = new ArrayList<>();

  private final boolean flat;
  private final boolean modal;

  /** Why a backward pass must refuse this call, or null. */
  volatile @Nullable String refusal;

  /** Whether a gradient flows on into any input. If not, the library has no record of the call. */
  volatile boolean sloped;

  /** Whether only its first derivative is right. */
  volatile boolean firstOrder;

  /** Whether it computed such a derivative. */
  volatile boolean last;

  /** Whether a backward pass has used this up. Its results are constants from then on. */
  volatile boolean freed;

  Recording(Callee callee) {
    this.name = callee.name();
    this.flat = callee.has(Trait.FLAT);
    this.firstOrder = callee.has(Trait.FIRST_ORDER);
    if (callee.unsound()) {
      refusal =
          "MXNet's gradient of "
              + name
              + " is wrong or missing for this call. Compute it from other operators, or in paused() to make it a constant.";
    }
    this.modal = callee.has(Trait.READS_MODE);
  }

  /** Null for a call with no gradient to pass on. It refuses a harmful write. */
  public static @Nullable Recording of(Callee callee, ArrayHandle[] operands, int inputCount) {
    List<ArrayHandle> inputs = Arrays.asList(operands).subList(0, inputCount);
    boolean needed = inputs.stream().anyMatch(Recording::isLive);
    for (int i = inputCount; i < operands.length; i++) {
      if (isLive(operands[i]) || (needed && inputs.contains(operands[i]))) {
        throw new IllegalStateException(
            "%s cannot overwrite an array that gradients depend on while recording. Use its result as a new array, or call it in paused()."
                .formatted(callee.name()));
      }
    }
    return needed ? new Recording(callee) : null;
  }

  private static boolean isLive(ArrayHandle array) {
    return array.node instanceof Node node && node.isLive();
  }

  @Override
  public long[] invoke(
      Kernel kernel,
      boolean training,
      ArrayHandle[] operands,
      int inputCount,
      Object[] parameters) {
    this.training = modal ? training : null;
    ArrayHandle[] passed = operands.clone();
    List<ArrayHandle> aliases = new ArrayList<>();
    Node.GRAPH.lock();
    try {
      for (int i = 0; i < inputCount; i++) {
        Node node = use(operands[i]);
        Node.Variable variable = node.variable;
        if (flat || !node.isSloped()) {
          passed[i] = operands[i].alias();
          aliases.add(passed[i]);
        } else if (variable != null) {
          passed[i] = variable.alias();
        }
      }
      return Modes.queue(training, sloped, () -> kernel.invoke(passed, inputCount, parameters));
    } finally {
      Node.GRAPH.unlock();
      aliases.forEach(ArrayHandle::close);
    }
  }

  @Override
  public void produced(List<ArrayHandle> results, ArrayHandle[] operands, int inputCount) {
    List<ArrayHandle> outputs =
        new ArrayList<>(Arrays.asList(operands).subList(inputCount, operands.length));
    outputs.addAll(results);
    // Given no elements, many backward kernels return at once, and leave garbage for zeros.
    if (outputs.stream().allMatch(output -> output.layout().shape().size() == 0)) {
      return;
    }
    Node.GRAPH.lock();
    try {
      for (ArrayHandle output : outputs) {
        Node node = new Node(output, null, this);
        output.node = node;
        uses.add(new Use(node, output.writes, false, false));
      }
    } finally {
      Node.GRAPH.unlock();
    }
  }

  Node use(ArrayHandle array) {
    Node node = Node.of(array);
    if (node == null) {
      node = new Node(array, null, null);
      array.node = node;
    }
    Use use = new Use(node, array.writes, node.isLive(), !flat && node.isSloped());
    uses.add(use);
    if (use.sloped) {
      sloped = true;
    }
    return node;
  }

  void free() {
    freed = true;
    uses.clear();
  }
}
