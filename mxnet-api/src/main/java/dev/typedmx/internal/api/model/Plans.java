package dev.typedmx.internal.api.model;

import dev.typedmx.internal.value.Layout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** A runner's plans for the latest layouts, and the choice of those that are compiled. */
final class Plans {
  private static final int MAX_LAYOUTS = 512;
  private static final int RUNS_BEFORE_PLAN = 2;
  private static final int MAX_PLANS = 4;
  // Those hold far smaller copies of the weights, and gain far more from a plan.
  private static final int MAX_LOWERED_PLANS = 16;
  // Plans that share the weights are often small, as for the lengths of sentences.
  private static final int RUNS_BEFORE_FURTHER_PLAN = 8;
  private static final double FURTHER_BYTES = 64 << 20;
  // Making a plan costs more than a run, so layouts must not take turns in evicting each other.
  private static final int IDLE_RUNS_BEFORE_EVICTION = 256;

  private final Map<List<Layout>, Plan> plans = new LinkedHashMap<>(16, 0.75f, true);
  private long runs;

  /** The plan for a run that is about to start. */
  Plan next(List<Layout> layouts, Supplier<Plan> unseen) {
    Plan plan = plans.computeIfAbsent(layouts, key -> unseen.get());
    plan.lastRun = ++runs;
    if (plans.size() > MAX_LAYOUTS) {
      Plan eldest = plans.values().iterator().next();
      eldest.drop();
      plans.values().remove(eldest);
    }
    return plan;
  }

  void dropAll() {
    plans.values().forEach(Plan::drop);
  }

  /**
   * Whether to compile a plan now, for which another may be dropped.
   *
   * @param bytes estimates its memory, apart from any copies of weights
   */
  boolean admit(Plan plan, DoubleSupplier bytes) {
    boolean lowered = plan.forms.isLowered();
    if (plan.op != null || plan.generalOnly || (plan.generalRuns < RUNS_BEFORE_PLAN && !lowered)) {
      return false;
    }
    List<Plan> compiled = plans.values().stream().filter(other -> other.op != null).toList();
    List<Plan> counted = compiled.stream().filter(other -> !other.further).toList();
    plan.further = counted.size() >= (lowered ? MAX_LOWERED_PLANS : MAX_PLANS);
    if (plan.further && dropsIdle(counted)) {
      plan.further = false;
    }
    if (!plan.further) {
      return true;
    } else if (lowered || plan.forms.canFuse() || plan.generalRuns < RUNS_BEFORE_FURTHER_PLAN) {
      return false;
    }
    if (Double.isNaN(plan.bytes)) {
      plan.bytes = bytes.getAsDouble();
    }
    List<Plan> further = compiled.stream().filter(other -> other.further).toList();
    boolean fits =
        further.stream().mapToDouble(other -> other.bytes).sum() + plan.bytes <= FURTHER_BYTES;
    if (!fits && !further.isEmpty()) {
      dropsIdle(further);
    }
    return fits;
  }

  /** Drops the plan that ran longest ago, if it is idle. */
  private boolean dropsIdle(List<Plan> compiled) {
    boolean idle = runs - compiled.get(0).lastRun > IDLE_RUNS_BEFORE_EVICTION;
    if (idle) {
      compiled.get(0).drop();
    }
    return idle;
  }
}
