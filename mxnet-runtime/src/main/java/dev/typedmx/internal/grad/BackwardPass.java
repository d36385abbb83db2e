package dev.typedmx.internal.grad;

import static dev.typedmx.internal.c.Errors.check;
import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.c.Scratch;
import dev.typedmx.internal.call.Blocking;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.call.Callee;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.call.Kernel;
import dev.typedmx.internal.call.Origin;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.call.Seeds;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.spi.Trait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes gradients, once it is sure that the recorded graph still holds what that needs. */
public final class BackwardPass {
  private static final String NAME = "backward";

  private final List<ArrayHandle> heads;
  private final List<ArrayHandle> headGradients;
  private final boolean retain;
  private final Set<Recording> calls = new LinkedHashSet<>();
  private final Set<Node> variables = new LinkedHashSet<>();
  private final FlatPart flat = new FlatPart();
  private final List<ArrayHandle> pinned = new ArrayList<>();
  private @Nullable Recording modal;

  /** Checks the arguments of a pass, which can run once. With no head gradients, they are ones. */
  public BackwardPass(List<ArrayHandle> heads, List<ArrayHandle> headGradients, boolean retain) {
    this.heads = heads;
    this.headGradients = headGradients;
    this.retain = retain;
    if (heads.isEmpty() || (!headGradients.isEmpty() && headGradients.size() != heads.size())) {
      throw new IllegalArgumentException(
          "backward needs at least one head, and a gradient for each or for none, but has %s and %s"
              .formatted(heads.size(), headGradients.size()));
    }
    for (int i = 0; i < headGradients.size(); i++) {
      Layout head = this.heads.get(i).layout();
      Layout given = this.headGradients.get(i).layout();
      if (!given.equals(Layout.dense(head.shape(), head.dtype(), head.device()))) {
        throw new IllegalArgumentException(
            "The head is " + head + ", so its gradient must be dense and like it, but is " + given);
      }
    }
  }

  /** Writes the gradient of each variable that the heads depend on. */
  public void intoVariables() {
    locked(
        () -> {
          List<Node.Variable> reached = open(variables);
          List<Node.Variable> unreached = open(flat.variables);
          List<ArrayHandle> gradients =
              Stream.concat(reached.stream(), unreached.stream())
                  .map(Node.Variable::gradient)
                  .toList();
          gradients.forEach(Blocking::makePlain);
          Origin origin = origin(gradients);
          queue(origin, new long[0], false, retain);
          reached.forEach(this::accumulate);
          unreached.stream()
              .filter(variable -> variable.increment() == null)
              .forEach(variable -> write(Chore.ZERO, variable.gradient(), variable.gradient()));
          for (ArrayHandle gradient : gradients) {
            gradient.origin = origin;
            gradient.noteWrite();
          }
          return gradients;
        });
  }

  /**
   * New arrays with the gradients of some variables, whose own gradients are not touched. If the
   * context records, so is this.
   */
  public List<ArrayHandle> toNewArrays(CallContext context, List<ArrayHandle> wanted) {
    Owner owner = context.owner;
    owner.checkOpen();
    boolean recorded = context.isRecording();
    if (wanted.isEmpty()) {
      return List.of();
    }
    if (Set.copyOf(wanted).size() < wanted.size()) {
      throw new IllegalArgumentException("A variable is listed twice");
    }
    if (recorded && headGradients.stream().anyMatch(ArrayHandle::needsGradient)) {
      throw new IllegalArgumentException(
          "The library cannot differentiate through a head gradient. Multiply the head by it.");
    }
    return locked(
        () -> {
          wanted.forEach(this::checkReached);
          // Some kernels skip the gradient of one input unless that of another is asked for too.
          List<ArrayHandle> asked =
              variables.stream().map(node -> node.array).filter(this::pinUnlessClosed).toList();
          long[] aliases = asked.stream().mapToLong(BackwardPass::address).toArray();
          Origin origin = origin(List.of());
          boolean last = calls.stream().anyMatch(call -> call.firstOrder);
          long[] addresses = queue(origin, aliases, recorded && !last, retain || recorded);
          List<ArrayHandle> all = owner.ownArrays(addresses, origin);
          List<ArrayHandle> results = new ArrayList<>();
          for (ArrayHandle variable : wanted) {
            int at = asked.indexOf(variable);
            ArrayHandle result = at < 0 ? ArrayHandle.zeros(variable.layout()) : all.get(at);
            owner.own(result);
            results.add(result);
            if (recorded) {
              record(result, at < 0, last);
            }
          }
          all.stream().filter(array -> !results.contains(array)).forEach(ArrayHandle::close);
          return List.copyOf(results);
        });
  }

  /** The variables whose gradients are not closed. It pins those. */
  private List<Node.Variable> open(Set<Node> nodes) {
    return nodes.stream()
        .map(node -> requireNonNull(node.variable))
        .filter(variable -> pinUnlessClosed(variable.gradient()))
        .toList();
  }

  private void record(ArrayHandle gradient, boolean zeros, boolean last) {
    Callee callee = Callee.named(NAME).having(zeros ? Set.of(Trait.FLAT) : Set.of());
    Recording recording = new Recording(callee);
    recording.last = last;
    heads.forEach(recording::use);
    headGradients.forEach(recording::use);
    recording.produced(List.of(gradient), new ArrayHandle[0], 0);
  }

  private <T> T locked(Supplier<T> pass) {
    QueueLock.WRITE.lock();
    Node.GRAPH.lock();
    try {
      for (List<ArrayHandle> arrays : List.of(heads, headGradients)) {
        for (ArrayHandle array : arrays) {
          array.pin();
          pinned.add(array);
          Blocking.makePlain(array);
        }
      }
      walk();
      return pass.get();
    } finally {
      Node.GRAPH.unlock();
      QueueLock.WRITE.unlock();
      pinned.forEach(ArrayHandle::unpin);
    }
  }

  private void walk() {
    Deque<Node> next = new ArrayDeque<>();
    for (ArrayHandle head : heads) {
      Node node = Node.of(head);
      if (node == null || (node.madeBy == null && !node.isLive())) {
        throw new IllegalStateException(
            "This array has no gradient to pass on. Compute it in a recording scope, from an array"
                + " on which attachGrad() was called before.");
      }
      next.add(node);
    }
    while (!next.isEmpty()) {
      Node node = next.pop();
      Recording call = node.madeBy;
      if (!node.isLive()) {
        throw new IllegalStateException(
            call == null
                ? "A gradient was attached anew or detached after its array was recorded."
                : "An earlier backward pass has freed the recording of "
                    + call.name
                    + ". Give that pass retainGraph(true), or record again.");
      }
      if (!node.isSloped()) {
        flat.add(node);
      } else if (call == null) {
        variables.add(node);
      } else if (calls.add(call)) {
        visit(call, next);
      }
    }
    flat.walk(calls, variables);
  }

  private void visit(Recording call, Deque<Node> next) {
    if (call.last) {
      throw new IllegalStateException(
          "One of the calls behind this gradient has none of higher order. To use the first as a constant, call gradients on paused().");
    }
    if (call.refusal != null) {
      throw new IllegalStateException(call.refusal);
    }
    if (call.training != null) {
      if (modal != null && !call.training.equals(modal.training)) {
        throw new IllegalStateException(
            "One backward pass runs in one mode, but of %s and %s only one was recorded in training."
                .formatted(modal.name, call.name));
      }
      modal = call;
    }
    for (Recording.Use use : call.uses) {
      ArrayHandle array = use.node().array;
      if (array.writes != use.writes()) {
        throw new IllegalStateException(
            "An array (%s) was overwritten after %s was recorded with it, so the gradients would be wrong. Call backward first."
                .formatted(array.layout(), call.name));
      }
      // The pass reads these, and writes moving statistics, so Java must wait before it touches
      // them.
      if (pinUnlessClosed(array)) {
        Blocking.makePlain(array);
      }
      if (use.sloped()) {
        next.add(use.node());
      } else if (use.live()) {
        flat.add(use.node());
      }
    }
  }

  /** The library keeps what it needs of a closed array. */
  private boolean pinUnlessClosed(ArrayHandle array) {
    try {
      if (array.isClosed()) {
        return false;
      }
      array.pin();
      return pinned.add(array);
    } catch (IllegalStateException closedJustNow) {
      return false;
    }
  }

  private void accumulate(Node.Variable variable) {
    ArrayHandle increment = variable.increment();
    if (increment != null && pinUnlessClosed(increment)) {
      ArrayHandle gradient = variable.gradient();
      write(Chore.ADD, gradient, increment, gradient);
      // The next pass may not reach this variable, and then leaves this as it is.
      write(Chore.ZERO, increment, increment);
    }
  }

  private static void write(Chore chore, ArrayHandle... operands) {
    Kernel kernel = chore.operator();
    OsThread.queue(() -> kernel.invoke(operands, operands.length - 1, new Object[0]));
  }

  private void checkReached(ArrayHandle array) {
    if (!variables.contains(Node.of(array)) && !flat.variables.contains(Node.of(array))) {
      throw new IllegalArgumentException(
          Autograd.gradient(array) == null
              ? "Call attachGrad() on a variable before recording: " + array.layout()
              : "The heads do not depend on a variable: " + array.layout());
    }
    array.pin();
    pinned.add(array);
  }

  private Origin origin(List<ArrayHandle> written) {
    List<ArrayHandle> operands = new ArrayList<>(heads);
    operands.addAll(headGradients);
    int inputCount = operands.size();
    operands.addAll(written);
    operands.forEach(ArrayHandle::layout);
    return new Origin(NAME, new Object[0], operands.toArray(new ArrayHandle[0]), inputCount);
  }

  private long[] queue(Origin origin, long[] wanted, boolean recorded, boolean keep) {
    int[] sloped =
        IntStream.range(0, heads.size()).filter(i -> heads.get(i).needsGradient()).toArray();
    long[] outputs = IntStream.of(sloped).mapToLong(i -> address(heads.get(i))).toArray();
    long[] given =
        IntStream.of(sloped)
            .mapToLong(i -> headGradients.isEmpty() ? 0 : headGradients.get(i).address)
            .toArray();
    boolean training = modal == null || Boolean.TRUE.equals(modal.training);
    try {
      if (outputs.length == 0) {
        return new long[0];
      }
      return OsThread.queue(
          () -> {
            Seeds.catchUp();
            Scratch out = Scratch.of(16);
            check(
                EngineApi.MXAutogradBackwardEx(
                    outputs.length,
                    outputs,
                    given,
                    wanted.length,
                    wanted,
                    keep ? 1 : 0,
                    recorded ? 1 : 0,
                    training ? 1 : 0,
                    out.address,
                    out.address + 8));
            return out.followLongs(0, wanted.length);
          });
    } catch (MXNetException e) {
      throw origin.explain(e);
    } finally {
      // Even a pass that fails may have freed some of what it read.
      if (!keep) {
        calls.forEach(Recording::free);
        flat.calls.forEach(Recording::free);
      }
    }
  }

  private static long address(ArrayHandle array) {
    Node.Variable variable = requireNonNull(Node.of(array)).variable;
    return (variable == null ? array : variable.alias()).address;
  }
}
