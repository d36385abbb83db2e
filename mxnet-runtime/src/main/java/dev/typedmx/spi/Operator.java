package dev.typedmx.spi;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A native operator's name, how it writes into arrays, and its guard. Instances are immutable. */
public final class Operator {
  private final String name;
  final IntPredicate writes;

  final Direct direct;
  final @Nullable Guard guard;

  /** When the library is given {@code out}, in place of new arrays that are then copied there. */
  enum Direct {
    ALWAYS,
    UNLESS_AN_INPUT,
    NEVER
  }

  private Operator(String name, IntPredicate writes, Direct direct, @Nullable Guard guard) {
    this.guard = guard;
    this.direct = direct;
    this.name = name;
    this.writes = writes;
  }

  /**
   * Names an operator without touching the library. If it has no such operator, calls fail.
   *
   * @param name the native name or an alias
   * @return an operator that overwrites no input
   */
  public static Operator named(String name) {
    return new Operator(
        Params.withoutNul("An operator's name", requireNonNull(name, "name")),
        position -> false,
        Direct.UNLESS_AN_INPUT,
        null);
  }

  /** {@return the native name} */
  public String name() {
    return name;
  }

  /**
   * {@return a copy that also overwrites these inputs}
   *
   * @param positions positions among the inputs that are passed, from 0
   */
  public Operator writing(int... positions) {
    return writingEach(Integer.MAX_VALUE, positions);
  }

  /**
   * {@return a copy that takes its inputs in groups, and also overwrites some of each group}
   *
   * @param groupSize how many inputs make a group
   * @param offsets positions within a group, from 0
   */
  public Operator writingEach(int groupSize, int... offsets) {
    int[] sorted = IntStream.of(offsets).sorted().toArray();
    if (groupSize < 1 || IntStream.of(sorted).anyMatch(at -> at < 0 || at >= groupSize)) {
      throw new IllegalArgumentException(
          name + " cannot write the inputs at " + Arrays.toString(offsets));
    }
    return new Operator(
        name, writes.or(at -> Arrays.binarySearch(sorted, at % groupSize) >= 0), direct, guard);
  }

  /** {@return a copy that is right when an output is also an input, or even needs it to be} */
  public Operator inPlace() {
    return new Operator(name, writes, Direct.ALWAYS, guard);
  }

  /** {@return a copy that is never given outputs, because their sizes depend on the data} */
  public Operator apart() {
    return new Operator(name, writes, Direct.NEVER, guard);
  }

  /**
   * {@return a copy whose calls are checked before they run}
   *
   * @param guard takes the place of any guard that this has
   */
  public Operator guarded(Guard guard) {
    return new Operator(name, writes, direct, requireNonNull(guard, "guard"));
  }

  /**
   * Applies those of the guard's rules that need no array, as for a node of a graph.
   *
   * @param parameters by native name, in any spelling that the library takes
   * @throws IllegalArgumentException if they break a rule
   */
  public void checkParameters(Map<String, String> parameters) {
    if (guard != null) {
      Call call = new Call(null, this);
      parameters.forEach(call::putText);
      guard.check(call);
    }
  }

  /** {@return the operator's name} */
  @Override
  public String toString() {
    return name;
  }
}
