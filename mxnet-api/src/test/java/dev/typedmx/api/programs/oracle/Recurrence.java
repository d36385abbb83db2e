package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/** Recurrent layers, from their definitions. Past a sequence's length the output is zero. */
final class Recurrence {
  private final String mode;
  private final int size;
  private final int gates;
  private final double[] parameters;

  private Recurrence(String mode, int size, double[] parameters) {
    this.mode = mode;
    this.size = size;
    this.parameters = parameters;
    gates = Map.of("LSTM", 4, "GRU", 3).getOrDefault(mode, 1) * size;
  }

  /** The output, then the last states that the method gives. */
  static List<Tensor> of(Step step, Function<Integer, Tensor> values) {
    boolean lstm = step.name().equals("rnnLstm");
    Tensor data = values.apply(step.operand(0));
    Tensor state = values.apply(step.operand(2));
    int size = step.arguments().get(lstm ? 4 : 3).wholes()[0];
    int layers = step.arguments().get(lstm ? 5 : 4).wholes()[0];
    String mode = lstm ? "LSTM" : step.arguments().get(5).text();
    Recurrence cell = new Recurrence(mode, size, values.apply(step.operand(1)).reals());
    int ways = step.flag("bidirectional", false) ? 2 : 1;
    int steps = data.shape()[0];
    int batch = data.shape()[1];
    String lengths = step.word("sequenceLength", "");
    double[] h = state.reals().clone();
    double[] c = lstm ? values.apply(step.operand(3)).reals().clone() : new double[h.length];
    double[] x = data.reals();
    int weights = 0;
    // All the weights come first, and then two biases for each layer and direction.
    int biases = cell.parameters.length - layers * ways * 2 * cell.gates;
    for (int layer = 0; layer < layers; layer++) {
      int width = x.length / (steps * batch);
      double[] y = new double[steps * batch * ways * size];
      for (int way = 0; way < ways; way++) {
        for (int n = 0; n < batch; n++) {
          int length =
              lengths.isEmpty() ? steps : (int) values.apply(Program.id(lengths)).reals()[n];
          int at = ((layer * ways + way) * batch + n) * size;
          for (int i = 0; i < length; i++) {
            int row = (way == 0 ? i : length - 1 - i) * batch + n;
            double[] fed = cell.affine(x, row * width, width, weights, biases);
            double[] kept =
                cell.affine(h, at, size, weights + cell.gates * width, biases + cell.gates);
            cell.advance(fed, kept, h, c, at);
            System.arraycopy(h, at, y, (row * ways + way) * size, size);
          }
        }
        weights += cell.gates * (width + size);
        biases += 2 * cell.gates;
      }
      x = y;
    }
    List<Tensor> all =
        List.of(
            Tensor.of(new int[] {steps, batch, ways * size}, x),
            Tensor.of(state.shape(), h),
            Tensor.of(state.shape(), c));
    return all.subList(0, lstm ? 3 : step.name().equals("rnn") ? 1 : 2);
  }

  private double[] affine(double[] x, int start, int width, int weights, int biases) {
    double[] sums = Arrays.copyOfRange(parameters, biases, biases + gates);
    for (int gate = 0; gate < gates; gate++) {
      for (int i = 0; i < width; i++) {
        sums[gate] += parameters[weights + gate * width + i] * x[start + i];
      }
    }
    return sums;
  }

  private void advance(double[] fed, double[] kept, double[] h, double[] c, int at) {
    for (int i = 0; i < size; i++) {
      int unit = i;
      IntToDoubleFunction gate = k -> fed[k * size + unit] + kept[k * size + unit];
      double first = gate.applyAsDouble(0);
      switch (mode) {
        case "LSTM" -> {
          c[at + i] =
              sigmoid(gate.applyAsDouble(1)) * c[at + i]
                  + sigmoid(first) * Math.tanh(gate.applyAsDouble(2));
          h[at + i] = sigmoid(gate.applyAsDouble(3)) * Math.tanh(c[at + i]);
        }
        case "GRU" -> {
          double update = sigmoid(gate.applyAsDouble(1));
          double fresh = Math.tanh(fed[2 * size + i] + sigmoid(first) * kept[2 * size + i]);
          h[at + i] = (1 - update) * fresh + update * h[at + i];
        }
        case "RNN_TANH" -> h[at + i] = Math.tanh(first);
        default -> h[at + i] = Math.max(0, first);
      }
    }
  }

  private static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }
}
