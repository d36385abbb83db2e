package dev.typedmx.api.programs;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Step;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A worker whose calls of four functions have a fault each. */
final class PlantedWorker {
  private PlantedWorker() {}

  public static void main(String[] args) throws IOException {
    Worker.serve(args, PlantedWorker::call);
  }

  private static List<NDArray> call(MX mx, Step step, Map<Integer, NDArray> arrays) {
    List<NDArray> right = Caller.TYPED.call(mx, step, arrays);
    NDArray y = right.get(0);
    switch (step.method()) {
      case "np.tanh" -> {
        return List.of(mx.np().add(y, lastOnly(mx, y, 0.002)));
      }
      case "np.sin" -> {
        return List.of(
            mx.np().add(y, mx.np().multiply(slopeOnly(mx, step, arrays), lastOnly(mx, y, 0.05))));
      }
      case "np.cos" -> {
        // Its slope overflows both ways, and its value is zero.
        NDArray huge = mx.np().multiply(slopeOnly(mx, step, arrays), 1e30);
        NDArray up = mx.np().multiply(mx.np().multiply(huge, 1e30), 1e30);
        NDArray down = mx.np().multiply(mx.np().multiply(huge, 1e30), -1e30);
        return List.of(mx.np().add(y, mx.np().add(up, down)));
      }
      case "np.arctan" -> {
        if (mx.isRecording()) {
          Runtime.getRuntime().halt(139);
        }
        return right;
      }
      default -> {
        return right;
      }
    }
  }

  /** Zeros, whose slope in the call's operand is 1. */
  private static NDArray slopeOnly(MX mx, Step step, Map<Integer, NDArray> arrays) {
    NDArray x = arrays.get(step.operand(0));
    return mx.np().subtract(x, mx.nd().stopGradient(x));
  }

  private static NDArray lastOnly(MX mx, NDArray like, double value) {
    double[] values = new double[(int) like.shape().size()];
    values[values.length - 1] = value;
    return mx.array(values, like.shape(), like.dtype());
  }
}
