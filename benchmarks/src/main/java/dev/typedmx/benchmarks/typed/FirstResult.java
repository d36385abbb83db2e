package dev.typedmx.benchmarks.typed;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import java.util.Arrays;

/** The least program that computes something. */
public final class FirstResult {
  private FirstResult() {}

  public static void main(String[] args) {
    try (MX mx = MX.open()) {
      NDArray a = mx.array(new float[] {1, 2});
      System.out.println("{\"result\": " + Arrays.toString(mx.np().add(a, a).toFloatArray()) + "}");
    }
  }
}
