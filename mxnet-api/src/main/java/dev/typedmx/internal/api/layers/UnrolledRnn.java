package dev.typedmx.internal.api.layers;

import static dev.typedmx.internal.api.Operators.OP_RNN;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A recurrent network that is run step by step, for the calls that no fused kernel gets right. */
public final class UnrolledRnn {
  /** One layer's outputs in one direction, and its last states. */
  private record Pass(NDArray outputs, List<NDArray> states) {}

  private final StepScope s;
  private final Parameters p;
  private final List<NDArray> inputs;
  private final RnnPlan plan;
  private final int steps;
  private final long batch;

  private UnrolledRnn(StepScope s, Request request) {
    this.s = s;
    this.p = new Parameters(request);
    this.inputs = request.inputs();
    Shape data = inputs.get(0).shape();
    if (data.ndim() != 3) {
      throw new IllegalArgumentException(
          OP_RNN + " needs data of steps, batch and features: " + data);
    }
    this.plan = RnnPlan.of(p, data);
    this.steps = Math.toIntExact(data.get(0));
    this.batch = data.get(1);
  }

  /**
   * {@return the outputs, and the last states if the call asks for them} A trace keeps the
   * operator, so that its model serves any number of steps.
   *
   * @param request the call
   */
  public static List<NDArray> run(Request request) {
    return Scopes.isTracing(request.scope())
        ? request.call(request.scope(), request.inputs()).all()
        : StepScope.all(request, s -> new UnrolledRnn(s, request).results());
  }

  private List<NDArray> results() {
    checkInputs();
    List<RnnPlan.Weights> weights = plan.unpack(s, inputs.get(1));
    NDArray sequence = inputs.get(0);
    List<NDArray> live = List.of();
    if (p.flag("use_sequence_length", false)) {
      NDArray mask = mask();
      live = unstack(mask, steps);
      // Padding may hold anything, and NaN would reach the gradients.
      sequence = s.np.where(s.np.expandDims(mask, 2), sequence, 0);
    }
    List<List<NDArray>> initial =
        inputs.subList(2, 2 + stateCount()).stream().map(a -> unstack(a, plan.passes())).toList();
    double dropout = p.real("p", 0);
    List<Pass> passes = new ArrayList<>();
    for (int layer = 0; layer < plan.layers(); layer++) {
      NDArray input =
          layer > 0 && dropout > 0 && s.isTraining()
              ? s.nd.dropout(sequence, o -> o.p(dropout))
              : sequence;
      List<NDArray> sides = new ArrayList<>();
      for (int direction = 0; direction < plan.directions(); direction++) {
        int index = passes.size();
        RnnCell cell = new RnnCell(s, p, plan, weights.get(index));
        List<NDArray> states = initial.stream().map(all -> all.get(index)).toList();
        passes.add(pass(cell, input, states, live, direction == 1));
        sides.add(passes.get(index).outputs);
      }
      sequence = sides.size() == 1 ? sides.get(0) : s.np.concatenate(sides, o -> o.axis(2));
    }
    List<NDArray> results = new ArrayList<>(List.of(sequence));
    if (p.flag("state_outputs", false)) {
      IntStream.range(0, stateCount())
          .mapToObj(i -> s.nd.stack(passes.stream().map(pass -> pass.states.get(i)).toList()))
          .forEach(results::add);
    }
    return results;
  }

  /** Past a sequence's length its states stand still, and its outputs are 0. */
  private Pass pass(
      RnnCell cell, NDArray sequence, List<NDArray> first, List<NDArray> live, boolean backward) {
    List<NDArray> fromInputs = cell.fromInputs(sequence);
    List<NDArray> outputs = new ArrayList<>();
    List<NDArray> states = first;
    for (int i = 0; i < steps; i++) {
      int step = backward ? steps - 1 - i : i;
      List<NDArray> next = new ArrayList<>(cell.next(fromInputs.get(step), states));
      NDArray output = next.get(0);
      if (!live.isEmpty()) {
        NDArray rows = s.np.expandDims(live.get(step), 1);
        output = s.np.where(rows, output, 0);
        for (int k = 0; k < next.size(); k++) {
          next.set(k, s.np.where(rows, next.get(k), states.get(k)));
        }
      }
      outputs.add(output);
      states = next;
    }
    if (backward) {
      Collections.reverse(outputs);
    }
    return new Pass(s.nd.stack(outputs), states);
  }

  /** For each step and sequence, whether it is within the length. */
  private NDArray mask() {
    StepScope paused = s.paused();
    NDArray given = paused.as(inputs.get(inputs.size() - 1), DType.FLOAT64);
    NDArray fit =
        paused.np.bitwiseAnd(paused.np.greaterEqual(given, 0), paused.np.lessEqual(given, steps));
    NDArray lengths =
        ValueChecks.provided(paused, given, fit, OP_RNN + " needs lengths from 0 to " + steps);
    NDArray counts = paused.as(paused.np.arange(1, steps + 1L), DType.FLOAT64);
    return paused.as(paused.np.lessEqual(paused.np.expandDims(counts, 1), lengths), DType.INT32);
  }

  private List<NDArray> unstack(NDArray a, int count) {
    return s.nd.split(a, count, o -> o.axis(0).squeezeAxis(true));
  }

  private int stateCount() {
    return plan.isLstm() ? 2 : 1;
  }

  private void checkInputs() {
    List<Shape> wanted = new ArrayList<>();
    wanted.add(inputs.get(0).shape());
    wanted.add(Shape.of(plan.parameterCount()));
    wanted.add(Shape.of(plan.passes(), batch, plan.width()));
    if (plan.isLstm()) {
      wanted.add(Shape.of(plan.passes(), batch, plan.hidden()));
    }
    int reals = wanted.size();
    if (p.flag("use_sequence_length", false)) {
      wanted.add(Shape.of(batch));
    }
    List<Shape> given = inputs.stream().map(NDArray::shape).toList();
    if (!given.equals(wanted)) {
      throw new IllegalArgumentException(
          OP_RNN + " needs inputs of " + wanted + ", but got " + given);
    }
    List<DType> dtypes = inputs.stream().limit(reals).map(NDArray::dtype).distinct().toList();
    if (dtypes.size() > 1 || !dtypes.get(0).isFloatingPoint()) {
      throw new IllegalArgumentException(OP_RNN + " needs one real dtype, but got " + dtypes);
    }
  }
}
