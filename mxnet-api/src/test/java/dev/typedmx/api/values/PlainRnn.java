package dev.typedmx.api.values;

import java.util.Arrays;

/** A recurrent network in plain loops, one sequence at a time. The cell is clipped to the bound. */
record PlainRnn(String mode, int layers, int directions, int hidden, int projection, double bound) {
  static final int STEPS = 3;
  static final int BATCH = 2;
  static final int FEATURES = 3;

  int width() {
    return projection > 0 ? projection : hidden;
  }

  private int gates() {
    return hidden * (mode.equals("lstm") ? 4 : mode.equals("gru") ? 3 : 1);
  }

  private int inputWidth(int pass) {
    return pass < directions ? FEATURES : directions * width();
  }

  private int weightsBefore(int pass) {
    return pass == 0
        ? 0
        : weightsBefore(pass - 1)
            + gates() * (inputWidth(pass - 1) + width())
            + projection * hidden;
  }

  int parameterCount() {
    return weightsBefore(layers * directions) + 2 * gates() * layers * directions;
  }

  /** From the data, parameters, states and cells: the outputs, last states and last cells. */
  double[][] run(double[][] in, int[] lengths) {
    int w = width();
    double[] states = in[2].clone();
    double[] cells = in[3].clone();
    double[] sequence = in[0];
    for (int layer = 0; layer < layers; layer++) {
      double[] out = new double[STEPS * BATCH * directions * w];
      for (int d = 0; d < directions; d++) {
        int pass = layer * directions + d;
        for (int n = 0; n < BATCH; n++) {
          double[] h = row(states, pass * BATCH + n, w);
          double[] c = row(cells, pass * BATCH + n, hidden);
          for (int i = 0; i < lengths[n]; i++) {
            int at = (d == 0 ? i : lengths[n] - 1 - i) * BATCH + n;
            h = step(in[1], pass, row(sequence, at, inputWidth(pass)), h, c);
            System.arraycopy(h, 0, out, (at * directions + d) * w, w);
          }
          System.arraycopy(h, 0, states, (pass * BATCH + n) * w, w);
          System.arraycopy(c, 0, cells, (pass * BATCH + n) * hidden, hidden);
        }
      }
      sequence = out;
    }
    return new double[][] {sequence, states, cells};
  }

  private double[] step(double[] p, int pass, double[] x, double[] h, double[] c) {
    int start = weightsBefore(pass);
    int bias = weightsBefore(layers * directions) + 2 * gates() * pass;
    double[] a = times(p, start, gates(), x);
    double[] b = times(p, start + gates() * x.length, gates(), h);
    double[] g = new double[gates()];
    for (int i = 0; i < g.length; i++) {
      a[i] += p[bias + i];
      b[i] += p[bias + gates() + i];
      g[i] = a[i] + b[i];
    }
    double[] next = new double[hidden];
    for (int i = 0; i < hidden; i++) {
      int third = 2 * hidden + i;
      switch (mode) {
        case "lstm" -> {
          double sum = sigmoid(g[hidden + i]) * c[i] + sigmoid(g[i]) * Math.tanh(g[third]);
          c[i] = Math.max(-bound, Math.min(sum, bound));
          next[i] = sigmoid(g[3 * hidden + i]) * Math.tanh(c[i]);
        }
        case "gru" -> {
          double z = sigmoid(g[hidden + i]);
          next[i] = z * h[i] + (1 - z) * Math.tanh(a[third] + sigmoid(g[i]) * b[third]);
        }
        case "rnn_relu" -> next[i] = Math.max(0, g[i]);
        default -> next[i] = Math.tanh(g[i]);
      }
    }
    return projection == 0
        ? next
        : times(p, start + gates() * (x.length + h.length), projection, next);
  }

  private static double[] times(double[] p, int start, int rows, double[] x) {
    double[] y = new double[rows];
    for (int i = 0; i < rows * x.length; i++) {
      y[i / x.length] += p[start + i] * x[i % x.length];
    }
    return y;
  }

  private static double[] row(double[] values, int index, int width) {
    return Arrays.copyOfRange(values, index * width, (index + 1) * width);
  }

  private static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }
}
