package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;

/**
 * One step of a recurrent layer in one direction. Its states are the hidden one, and then an LSTM's
 * cell.
 *
 * @param s runs the steps
 * @param p the call's parameters
 * @param plan the network's sizes
 * @param weights those of this layer and direction
 */
record RnnCell(StepScope s, Parameters p, RnnPlan plan, RnnPlan.Weights weights) {
  /** What each step's input adds to the gates. */
  List<NDArray> fromInputs(NDArray sequence) {
    NDArray all =
        s.nd.fullyConnected(
            sequence,
            weights.input(),
            plan.gates(),
            o -> o.bias(weights.inputBias()).flatten(false));
    return s.nd.split(all, (int) sequence.shape().get(0), o -> o.axis(0).squeezeAxis(true));
  }

  List<NDArray> next(NDArray fromInput, List<NDArray> states) {
    Nd nd = s.nd;
    NDArray fromState =
        nd.fullyConnected(
            states.get(0), weights.state(), plan.gates(), o -> o.bias(weights.stateBias()));
    return switch (plan.mode()) {
      case "gru" -> List.of(gru(nd.split(fromInput, 3), nd.split(fromState, 3), states.get(0)));
      case "lstm" -> lstm(nd.split(nd.elemwiseAdd(fromInput, fromState), 4), states.get(1));
      case "rnn_relu" -> List.of(nd.relu(nd.elemwiseAdd(fromInput, fromState)));
      default -> List.of(nd.tanh(nd.elemwiseAdd(fromInput, fromState)));
    };
  }

  /** The gates are the reset, the update and the candidate. */
  private NDArray gru(List<NDArray> fromInput, List<NDArray> fromState, NDArray state) {
    Nd nd = s.nd;
    NDArray reset = nd.sigmoid(nd.elemwiseAdd(fromInput.get(0), fromState.get(0)));
    NDArray update = nd.sigmoid(nd.elemwiseAdd(fromInput.get(1), fromState.get(1)));
    NDArray candidate =
        nd.tanh(nd.elemwiseAdd(fromInput.get(2), nd.elemwiseMul(reset, fromState.get(2))));
    return nd.elemwiseAdd(candidate, nd.elemwiseMul(update, nd.elemwiseSub(state, candidate)));
  }

  /** The gates are the input, the forgetting, the candidate and the output. */
  private List<NDArray> lstm(List<NDArray> gates, NDArray oldCell) {
    Nd nd = s.nd;
    NDArray cell =
        clipped(
            nd.elemwiseAdd(
                nd.elemwiseMul(nd.sigmoid(gates.get(1)), oldCell),
                nd.elemwiseMul(nd.sigmoid(gates.get(0)), nd.tanh(gates.get(2)))));
    NDArray state = nd.elemwiseMul(nd.sigmoid(gates.get(3)), nd.tanh(cell));
    NDArray projection = weights.projection();
    return List.of(
        projection == null ? state : nd.fullyConnected(state, projection, plan.projection()), cell);
  }

  private NDArray clipped(NDArray cell) {
    if (!p.has("lstm_state_clip_min")) {
      return cell;
    }
    double least = p.number("lstm_state_clip_min").doubleValue();
    NDArray clipped = s.nd.clip(cell, least, p.number("lstm_state_clip_max").doubleValue());
    return p.flag("lstm_state_clip_nan", false)
        ? s.np.where(s.np.isnan(cell), least, clipped)
        : clipped;
  }
}
