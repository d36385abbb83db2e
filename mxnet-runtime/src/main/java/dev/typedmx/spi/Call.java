package dev.typedmx.spi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.call.Callee;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.call.NativeOperator;
import dev.typedmx.internal.edge.Dispatch;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.value.Layout;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of an operator: filled in by one thread, then run once by {@link #one} or {@link #all}.
 * After that every method throws {@link IllegalStateException}.
 */
public final class Call extends Params {

  private static final ArrayHandle[] NO_OPERANDS = {};
  private static final @Nullable Object[] NO_SLOTS = {};

  /** The arrays of a slot that has many, or whose name a message may need. */
  private record Named(String name, List<NDArray> arrays) {}

  final Operator operator;
  // For the guard: the inputs, then the arrays of out. The count is -1 until the call ends.
  ArrayHandle[] operands = NO_OPERANDS;
  int inputCount = -1;
  // Stands for the inputs, where only their shapes and dtypes are to be checked.
  @Nullable List<Layout> types;
  // How many of the operator's remedies have had their turn.
  int remediesTried;
  // Whether a rule has asked for a parameter that is not set.
  boolean usedDefault;

  // Null where parameters are only to be checked.
  private final @Nullable Scope scope;
  // A slot holds an NDArray or a Named. Few calls have more than two, so those need no list.
  private @Nullable Object first;
  private @Nullable Object second;
  private @Nullable Object[] later = NO_SLOTS;
  private @Nullable List<NDArray> out;

  Call(@Nullable Scope scope, Operator operator) {
    this.scope = scope;
    this.operator = requireNonNull(operator, "operator");
  }

  /**
   * {@return a call with no inputs or parameters yet}
   *
   * @param scope owns the results, and gives the device and modes
   * @param operator what to run
   */
  public static Call of(Scope scope, Operator operator) {
    return new Call(requireNonNull(scope, "scope"), operator);
  }

  /**
   * Sets an input. Inputs are passed in the order of their slots, and empty slots are dropped.
   *
   * @param slot the input's place among those that the operator declares
   * @param name its name, for messages
   * @param array the array
   */
  public void input(int slot, String name, NDArray array) {
    boolean plain = !notNull(name, array).isReadOnly() && !array.isClosed();
    fill(slot, name, plain ? array : new Named(name, List.of(array)));
  }

  /**
   * Sets a slot that holds any number of inputs.
   *
   * @param slot the slot's place among the inputs that the operator declares
   * @param name its name, for messages
   * @param arrays the arrays
   */
  public void inputs(int slot, String name, List<NDArray> arrays) {
    fill(slot, name, new Named(name, List.of(copyOf(name, arrays))));
  }

  /**
   * Sets a slot that holds groups of inputs: the first array of each list, then the second of each,
   * and so on.
   *
   * @param slot the slot's place among the inputs that the operator declares
   * @param names the name of each list, for messages
   * @param lists the lists
   * @throws IllegalArgumentException if they differ in length
   */
  public void interleaved(int slot, List<String> names, List<List<NDArray>> lists) {
    int groups = lists.get(0).size();
    NDArray[] arrays = new NDArray[groups * lists.size()];
    for (int i = 0; i < lists.size(); i++) {
      NDArray[] list = copyOf(names.get(i), lists.get(i));
      if (list.length != groups) {
        throw new IllegalArgumentException(
            "%s needs lists of one length, but %s has %s arrays and %s has %s"
                .formatted(operator, names.get(0), groups, names.get(i), list.length));
      }
      for (int group = 0; group < groups; group++) {
        arrays[group * lists.size() + i] = list[group];
      }
    }
    String name = "one of " + names;
    fill(slot, name, new Named(name, List.of(arrays)));
  }

  /**
   * Sets a parameter to the scope's device.
   *
   * @param key the parameter's native name
   */
  public void putDevice(String key) {
    putText(key, scope().device().toString());
  }

  /**
   * Has the one output written into an array, which is then the result and keeps its owner.
   *
   * @param array the array
   */
  public void out(NDArray array) {
    checkUnspent();
    out = List.of(notNull("out", array));
  }

  /**
   * Has the outputs written into arrays, which are then the results and keep their owners.
   *
   * @param arrays one for each output
   */
  public void out(List<NDArray> arrays) {
    checkUnspent();
    out = List.of(copyOf("out", arrays));
  }

  /**
   * Runs an operator that has one output.
   *
   * @return the output
   * @throws IllegalArgumentException if it has another number, would write a read-only array, or
   *     breaks a rule of its guard
   * @throws IllegalStateException if the scope or an array is closed
   * @throws MXNetException if the library refuses the call, or an input has failed
   */
  public NDArray one() {
    checkUnspent();
    return runForOne();
  }

  NDArray runForOne() {
    if (out != null && out.size() != 1) {
      throw new IllegalArgumentException(
          operator + " has one output, but out has " + out.size() + " arrays");
    }
    Item results = run();
    if (out != null) {
      return out.get(0);
    }
    if (!(results instanceof NDArray result)) {
      results.arrays().forEach(NDArray::close);
      throw new IllegalArgumentException(
          "%s has %s outputs with these parameters, where one was expected"
              .formatted(operator, results.arrays().size()));
    }
    return result;
  }

  /**
   * Runs the operator.
   *
   * @return its outputs, as an unmodifiable list that may be empty
   * @throws IllegalArgumentException if it would write a read-only array, or breaks a rule of its
   *     guard
   * @throws IllegalStateException if the scope or an array is closed
   * @throws MXNetException if the library refuses the call, or an input has failed
   */
  public List<NDArray> all() {
    checkUnspent();
    Item results = run();
    return out != null ? out : results.arrays();
  }

  /** {@return what this call holds} The call ends without running. */
  public Request request() {
    checkUnspent();
    inputCount = 0;
    return new Request(this);
  }

  Scope scope() {
    return requireNonNull(scope);
  }

  /** The array at a position among the operands. */
  NDArray arrayAt(int position) {
    return position < inputCount
        ? inputs().get(position)
        : requireNonNull(out).get(position - inputCount);
  }

  List<NDArray> outputs() {
    return out == null ? List.of() : out;
  }

  List<NDArray> inputs() {
    if (later.length == 0 && first instanceof NDArray a && !(second instanceof Named)) {
      return second instanceof NDArray b ? List.of(a, b) : List.of(a);
    }
    List<NDArray> inputs = new ArrayList<>();
    for (int i = 0; i < 2 + later.length; i++) {
      if (slot(i) instanceof NDArray array) {
        inputs.add(array);
      } else if (slot(i) instanceof Named named) {
        inputs.addAll(named.arrays);
      }
    }
    return List.copyOf(inputs);
  }

  NDArray firstInput() {
    return first instanceof NDArray array ? array : inputs().get(0);
  }

  int countInputs() {
    int count = 0;
    for (int i = 0; i < 2 + later.length; i++) {
      count += slot(i) instanceof Named named ? named.arrays.size() : slot(i) == null ? 0 : 1;
    }
    return count;
  }

  @Override
  void checkUnspent() {
    if (inputCount >= 0) {
      throw new IllegalStateException(
          "This call of " + operator + " has already run. Its options cannot be kept for later.");
    }
  }

  private Item run() {
    inputCount = countInputs();
    operands = new ArrayHandle[inputCount + (out == null ? 0 : out.size())];
    int at = 0;
    for (int i = 0; i < 2 + later.length; i++) {
      if (slot(i) instanceof NDArray array) {
        operands[at++] = handle("an input", array, false);
      } else if (slot(i) instanceof Named named) {
        for (NDArray array : named.arrays) {
          operands[at] = handle(named.name, array, operator.callee.writes().test(at));
          at++;
        }
      }
    }
    for (; out != null && at < operands.length; at++) {
      operands[at] = handle("out", out.get(at - inputCount), true);
    }
    try {
      if (operator.guard != null) {
        operator.guard.check(this);
      }
      Remedy remedy = nextRemedy();
      boolean answered = remedy != null && remedy.kind != Remedy.Kind.NO_GRADIENT;
      Callee callee = remedy == null ? operator.callee : operator.callee.withoutGradient();
      if (!answered && (out == null || !needsRoom())) {
        return Dispatch.operator(scope(), callee, operands, inputCount, entries);
      }
      List<NDArray> targets = out;
      out = null;
      try {
        operands = Arrays.copyOf(operands, inputCount);
        List<NDArray> results =
            remedy != null && answered
                ? remedy.answer(new Request(this))
                : Dispatch.operator(scope(), callee, operands, inputCount, entries).arrays();
        return targets != null
            ? copyInto(targets, results)
            : results.size() == 1 ? results.get(0) : new Items(results);
      } finally {
        out = targets;
      }
    } finally {
      // Otherwise the collector could close an input before it is pinned.
      Reference.reachabilityFence(this);
    }
  }

  private @Nullable Remedy nextRemedy() {
    while (remediesTried < operator.remedies.size()) {
      Remedy remedy = operator.remedies.get(remediesTried++);
      if ((remedy.kind == Remedy.Kind.RESULT || isRecorded())
          && remedy.applies(this)
          // A substitute would pass over a misspelled parameter, which the library reports.
          && (remedy.kind != Remedy.Kind.RESULT
              || NativeOperator.find(operator.name()).declaresKeysOf(entries))) {
        return remedy;
      }
    }
    return null;
  }

  private boolean isRecorded() {
    return scope().isRecording()
        && Arrays.stream(operands, 0, inputCount).anyMatch(ArrayHandle::needsGradient);
  }

  private boolean needsRoom() {
    // To the library, no outputs would mean that it is to make them.
    if (operands.length == inputCount) {
      return true;
    }
    if (operator.direct != Operator.Direct.UNLESS_AN_INPUT) {
      return operator.direct == Operator.Direct.NEVER;
    }
    for (int output = inputCount; output < operands.length; output++) {
      for (int input = 0; input < inputCount; input++) {
        if (operands[input] == operands[output]) {
          return true;
        }
      }
    }
    return false;
  }

  /** Copies new results once all are known to fit, and closes them. */
  private Item copyInto(List<NDArray> targets, List<NDArray> results) {
    try {
      if (targets.isEmpty() && !results.isEmpty()) {
        String problem = operator + " needs " + results.size() + " arrays in out, but got 0";
        throw new MXNetException(MXNetException.Kind.GENERAL, problem, null);
      }
      if (!layouts(results).equals(layouts(targets))) {
        throw new IllegalArgumentException(
            operator + " gives " + layouts(results) + ", but out is " + layouts(targets));
      }
      for (int i = 0; i < results.size(); i++) {
        Call copy = new Call(scope, Operator.named(Chore.COPY_INTO.operatorName()));
        copy.input(0, "the result", results.get(i));
        copy.out(targets.get(i));
        copy.one();
      }
      return new Items(List.of());
    } finally {
      results.forEach(NDArray::close);
    }
  }

  private static List<String> layouts(List<NDArray> arrays) {
    return arrays.stream().map(a -> a.dtype().numpyName() + " " + a.shape()).toList();
  }

  private ArrayHandle handle(String name, NDArray array, boolean written) {
    if (written && array.isReadOnly()) {
      throw new IllegalArgumentException(
          operator + " writes into " + name + ", which is read-only");
    }
    try {
      return Door.get().handle(array);
    } catch (IllegalStateException e) {
      throw new IllegalStateException(operator + " cannot use " + name + ". " + e.getMessage(), e);
    }
  }

  private void fill(int slot, String name, Object content) {
    checkUnspent();
    if (slot < 0) {
      throw new IllegalArgumentException("The slot of " + name + " cannot be negative: " + slot);
    }
    if (slot == 0) {
      first = content;
    } else if (slot == 1) {
      second = content;
    } else {
      later = slot - 2 < later.length ? later : Arrays.copyOf(later, slot);
      later[slot - 2] = content;
    }
  }

  private @Nullable Object slot(int index) {
    return index == 0 ? first : index == 1 ? second : later[index - 2];
  }

  private static NDArray[] copyOf(String name, List<NDArray> arrays) {
    NDArray[] copy = notNull(name, arrays).toArray(new NDArray[0]);
    for (int i = 0; i < copy.length; i++) {
      if (copy[i] == null) {
        throw new NullPointerException(name + "[" + i + "] is null");
      }
    }
    return copy;
  }
}
