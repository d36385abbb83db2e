package dev.typedmx.spi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.call.Callee;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.packed.PackedRoute;
import dev.typedmx.internal.packed.PackedSignature;
import dev.typedmx.internal.value.Layout;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A native operator's name, and what override files say of its calls. Instances are immutable. */
public final class Operator {
  final Callee callee;
  final Direct direct;
  final @Nullable Guard guard;
  final List<Remedy> remedies;

  /** When the library is given {@code out}, in place of new arrays that are then copied there. */
  enum Direct {
    ALWAYS,
    UNLESS_AN_INPUT,
    NEVER
  }

  private Operator(Callee callee, Direct direct, @Nullable Guard guard, List<Remedy> remedies) {
    this.callee = callee;
    this.direct = direct;
    this.guard = guard;
    this.remedies = remedies;
  }

  /**
   * Names an operator without touching the library. If it has no such operator, calls fail.
   *
   * @param name the native name or an alias
   * @return an operator that overwrites no input
   */
  public static Operator named(String name) {
    return new Operator(
        Callee.named(Params.withoutNul("An operator's name", requireNonNull(name, "name"))),
        Direct.UNLESS_AN_INPUT,
        null,
        List.of());
  }

  /** {@return the native name} */
  public String name() {
    return callee.name();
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
          name() + " cannot write the inputs at " + Arrays.toString(offsets));
    }
    IntPredicate writes =
        callee.writes().or(at -> Arrays.binarySearch(sorted, at % groupSize) >= 0);
    return new Operator(callee.writing(writes), direct, guard, remedies);
  }

  /** {@return a copy that is right when an output is also an input, or even needs it to be} */
  public Operator inPlace() {
    return new Operator(callee, Direct.ALWAYS, guard, remedies);
  }

  /** {@return a copy that is never given outputs, because their sizes depend on the data} */
  public Operator apart() {
    return new Operator(callee, Direct.NEVER, guard, remedies);
  }

  /**
   * {@return a copy whose calls are checked before they run}
   *
   * @param guard takes the place of any guard that this has
   */
  public Operator guarded(Guard guard) {
    return new Operator(callee, direct, requireNonNull(guard, "guard"), remedies);
  }

  /**
   * {@return a copy whose kernel has some traits}
   *
   * @param traits join any that this has
   */
  public Operator having(Trait... traits) {
    Set<Trait> all = EnumSet.noneOf(Trait.class);
    all.addAll(callee.traits());
    Collections.addAll(all, traits);
    return new Operator(callee.having(all), direct, guard, remedies);
  }

  /**
   * {@return a copy whose plain calls go through a packed function, which parses no text}
   *
   * @param function its name. If the library lacks it, calls go the usual way.
   * @param inputs how many arrays it takes first
   * @param arguments those that follow, as an override file's {@code packed} spells them
   */
  public Operator packed(String function, int inputs, String... arguments) {
    PackedRoute route =
        new PackedRoute(PackedSignature.parse(function, inputs, List.of(arguments)));
    return new Operator(callee.through(route), direct, guard, remedies);
  }

  /**
   * {@return a copy that answers some calls in other ways}
   *
   * @param remedies take the place of any that this has; the first that applies to a call is used
   */
  public Operator remedied(Remedy... remedies) {
    return new Operator(callee, direct, guard, List.of(remedies));
  }

  /**
   * {@return whether its kernel has a trait}
   *
   * @param trait the trait
   */
  public boolean has(Trait trait) {
    return callee.traits().contains(trait);
  }

  /**
   * {@return whether a node of a graph must be a call of its own} It must if the guard may read its
   * values, a substitute may answer it, or it spoils shapes.
   *
   * @param parameters by native name, in any spelling that the library takes
   * @param inputs how many inputs it has
   */
  public boolean needsCall(Map<String, String> parameters, int inputs) {
    Call call = withoutArrays(parameters);
    return has(Trait.SPOILS_SHAPES)
        || (guard != null && guard.mayReadValues(call, inputs))
        || remedies.stream().anyMatch(r -> r.kind == Remedy.Kind.RESULT && r.applies(call));
  }

  /**
   * Applies those of the guard's rules that need no array, as for a node of a graph.
   *
   * @param parameters by native name, in any spelling that the library takes
   * @throws IllegalArgumentException if they break a rule
   */
  public void checkParameters(Map<String, String> parameters) {
    if (guard != null) {
      guard.check(withoutArrays(parameters));
    }
  }

  /** {@return whether it has a guard} */
  public boolean isGuarded() {
    return guard != null;
  }

  /**
   * Applies those of the guard's rules that need no values, as for a node of a graph that predicts.
   *
   * @param parameters by native name, in any spelling that the library takes
   * @param dtypes those of the inputs, which are dense
   * @param shapes those of the inputs
   * @throws IllegalArgumentException if they break a rule
   */
  public void checkTypes(Map<String, String> parameters, List<DType> dtypes, List<Shape> shapes) {
    if (guard != null) {
      Call call = withoutArrays(parameters);
      call.inputCount = shapes.size();
      call.types =
          IntStream.range(0, shapes.size())
              .mapToObj(i -> Layout.dense(shapes.get(i), dtypes.get(i), Device.cpu()))
              .toList();
      guard.check(call);
    }
  }

  /**
   * Checks the inputs of a call whose parameters are not all known.
   *
   * @param scope the scope of the call
   * @param inputs its inputs
   * @param known the parameters that are, by native name
   * @return whether that was all, since the guard asked for no other
   * @throws IllegalArgumentException if they break a rule
   */
  public boolean checkInputs(Scope scope, List<NDArray> inputs, Map<String, String> known) {
    if (guard == null) {
      return true;
    }
    Call call = Call.of(scope, this);
    known.forEach(call::putText);
    call.inputs(0, "an input", inputs);
    call.inputCount = inputs.size();
    call.operands = Door.get().handles(inputs).toArray(ArrayHandle[]::new);
    try {
      guard.check(call);
    } catch (IllegalArgumentException e) {
      // A rule that was judged by a parameter's default proves nothing.
      if (!call.usedDefault) {
        throw e;
      }
    }
    return !call.usedDefault;
  }

  private Call withoutArrays(Map<String, String> parameters) {
    Call call = new Call(null, this);
    parameters.forEach(call::putText);
    return call;
  }

  /** {@return the operator's name} */
  @Override
  public String toString() {
    return name();
  }
}
