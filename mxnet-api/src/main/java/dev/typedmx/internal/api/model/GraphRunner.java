package dev.typedmx.internal.api.model;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.inference.LayoutGuards;
import dev.typedmx.internal.api.inference.Workload;
import dev.typedmx.internal.api.lowering.Likeness;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Dispatch;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.graph.CachedOp;
import dev.typedmx.internal.graph.NativeGraph;
import dev.typedmx.internal.memory.Revision;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs one prediction at a time, to its end, so that no failure can reach another through the
 * memory that runs share.
 *
 * <p>Any layout of inputs can run in the general variant. One that recurs gets a plan of its own,
 * with static memory. If that is fused, its first runs are only compared with the general
 * variant's. What no compiled variant answers goes call by call.
 */
final class GraphRunner {
  static final String CALL = "predict";

  private static final int TRIALS = 2;
  private static final int MAX_FORMS = 4;

  private final Network network;
  private final NativeGraph compiler;
  private final LayoutGuards guards;
  private final boolean callable;
  private final boolean wary;
  private final Plans plans = new Plans();
  // By the sums and products that they take not to broadcast.
  private final Map<Set<Node>, CompiledForms> forms = new HashMap<>();
  private List<Revision> revisions = List.of();

  /** Only a wary one compares a lower precision with float32. */
  GraphRunner(Network network, NativeGraph compiler, boolean wary) {
    this.wary = wary;
    this.network = network;
    this.compiler = compiler;
    guards = new LayoutGuards(network.served, network.arrays, OpenExtents::settled);
    callable = network.served.nodes().stream().noneMatch(Interpreter::cannotCall);
  }

  /** The computed outputs. The scope owns them, and is neither training nor recording. */
  List<NDArray> run(Scope mx, Map<String, NDArray> inputs) {
    noteChangedParameters();
    Plan plan = planFor(inputs);
    if (plan.interpreted || plan.rests() || !plan.forms.suitParameters(mx)) {
      return interpret(mx, inputs);
    }
    try {
      return runCompiled(mx, plan, inputs)
          .map(outputs -> vouchedFor(mx, plan, inputs, outputs))
          .orElseGet(() -> interpret(mx, inputs));
    } catch (MXNetException e) {
      List<NDArray> outputs = interpretDespite(e, mx, inputs);
      plan.drop();
      plan.interpreted = true;
      return outputs;
    }
  }

  /**
   * Some of oneDNN's kernels for lower precisions are wrong at a few sizes, on some processors. So
   * each layout is also answered in float32, until the two agree.
   */
  private List<NDArray> vouchedFor(
      Scope mx, Plan plan, Map<String, NDArray> inputs, List<NDArray> outputs) {
    if (!wary || plan.proven || !plan.forms.isLowered()) {
      return outputs;
    }
    List<NDArray> exact = interpret(mx, inputs);
    Likeness likeness = Likeness.of(mx, exact, outputs);
    plan.proven = likeness == Likeness.NEAR;
    if (likeness == Likeness.FAR) {
      plan.doubt();
    }
    return plan.proven ? outputs : exact;
  }

  /** The outputs, unless the graph met values that are not finite. */
  private Optional<List<NDArray>> runCompiled(Scope mx, Plan plan, Map<String, NDArray> inputs) {
    if (plans.admit(plan, () -> guards.workingBytes(inputs))) {
      compile(plan, inputs);
    }
    boolean planFailed = false;
    if (plan.op != null && plan.trialsLeft == 0) {
      try {
        return complete(mx, plan.op, inputs);
      } catch (MXNetException e) {
        // If the inputs are at fault, the general variant will say so.
        planFailed = true;
      }
    }
    boolean wasFused = plan.fused;
    if (planFailed) {
      plan.drop();
    }
    Optional<List<NDArray>> outputs = runGeneral(mx, plan, inputs);
    plan.generalRuns++;
    if (planFailed || (outputs.isPresent() && !passesTrial(mx, plan, inputs, outputs.get()))) {
      plan.drop();
      plan.unfusable = true;
      plan.generalOnly = !wasFused;
    }
    return outputs;
  }

  /** The library fails on some graphs whose every call is right, as when it infers their shapes. */
  private List<NDArray> interpretDespite(
      MXNetException failure, Scope mx, Map<String, NDArray> inputs) {
    if (!callable) {
      throw failure;
    }
    return interpret(mx, inputs);
  }

  private List<NDArray> interpret(Scope mx, Map<String, NDArray> inputs) {
    Function<String, NDArray> variables = name -> network.operand(name, inputs);
    try {
      return NDArrays.awaitAll(Interpreter.run(mx, network.served, variables));
    } catch (MXNetException e) {
      // Only a wait after each node tells which one's kernel fails.
      Interpreter.run(
          mx, Interpreter.settled(network.served, variables), variables, Interpreter::complete);
      throw e;
    }
  }

  /** Operators with state keep what they derived from their weights. */
  private void noteChangedParameters() {
    List<Revision> now = new ArrayList<>(network.arrays.size());
    network.arrays.values().forEach(array -> now.add(NDArrays.revision(array)));
    if (!now.equals(revisions)) {
      forms.values().forEach(CompiledForms::noteChangedParameters);
      revisions = now;
      plans.dropAll();
    }
  }

  private Plan planFor(Map<String, NDArray> inputs) {
    List<Layout> layouts = new ArrayList<>();
    for (String name : network.inputNames()) {
      NDArray input = inputs.get(name);
      layouts.add(input == null ? null : NDArrays.layout(input));
    }
    return plans.next(layouts, () -> newPlan(layouts, inputs));
  }

  /** The library runs a graph whole only for layouts that are known to keep the guards' rules. */
  private Plan newPlan(List<Layout> layouts, Map<String, NDArray> inputs) {
    boolean sparse = isSparse(inputs);
    Workload load = sparse ? Workload.UNKNOWN : guards.check(layouts, inputs);
    Set<Node> even =
        forms.containsKey(load.even()) || forms.size() < MAX_FORMS ? load.even() : Set.of();
    Plan plan =
        new Plan(
            forms.computeIfAbsent(even, key -> new CompiledForms(network, compiler, key)),
            load.large());
    plan.generalOnly = sparse;
    plan.interpreted = !load.compiles() && callable;
    return plan;
  }

  /** With static memory, a sparse result that stores nothing keeps what the last run stored. */
  private boolean isSparse(Map<String, NDArray> inputs) {
    return Stream.concat(inputs.values().stream(), network.arrays.values().stream())
            .anyMatch(array -> array.storageType() != StorageType.DENSE)
        || network.served.nodes().stream()
            .flatMap(node -> node.attributes().values().stream())
            .anyMatch(value -> value.equals("csr") || value.equals("row_sparse"));
  }

  private void compile(Plan plan, Map<String, NDArray> inputs) {
    plan.fused = !plan.unfusable && plan.forms.canFuse();
    plan.trialsLeft = plan.fused ? TRIALS : 0;
    try {
      plan.op = plan.forms.plan(inputs, plan.fused, plan.large);
    } catch (MXNetException e) {
      plan.generalOnly = !plan.fused;
      plan.unfusable = true;
      plan.drop();
    }
  }

  private boolean passesTrial(
      Scope mx, Plan plan, Map<String, NDArray> inputs, List<NDArray> expected) {
    if (plan.op == null || plan.trialsLeft == 0) {
      return true;
    }
    try (StepScope trial = StepScope.inside(mx, mx.device())) {
      Optional<List<NDArray>> outputs = complete(trial, plan.op, inputs);
      plan.trialsLeft -= outputs.isPresent() ? 1 : 0;
      return outputs.isEmpty() || Fusion.agree(trial, expected, outputs.get());
    } catch (MXNetException e) {
      return false;
    }
  }

  private Optional<List<NDArray>> runGeneral(Scope mx, Plan plan, Map<String, NDArray> inputs) {
    try {
      return complete(mx, plan.forms.general(plan.large), inputs);
    } catch (MXNetException e) {
      plan.forms.dropGeneral();
      throw e;
    }
  }

  private Optional<List<NDArray>> complete(Scope mx, CachedOp op, Map<String, NDArray> inputs) {
    List<NDArray> all =
        NDArrays.awaitAll(Dispatch.graph(mx, op, CALL, network.operands(op.inputNames(), inputs)));
    int count = network.served.heads().size();
    return FiniteChecks.passed(all.subList(count, all.size()))
        ? Optional.of(all.subList(0, count))
        : Optional.empty();
  }
}
