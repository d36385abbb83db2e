package dev.typedmx.benchmarks.djl;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.Arrays;

/** The least program that computes something. */
public final class FirstResult {
  private FirstResult() {}

  public static void main(String[] args) {
    try (NDManager manager = NDManager.newBaseManager()) {
      NDArray a = manager.create(new float[] {1, 2});
      System.out.println("{\"result\": " + Arrays.toString(a.add(a).toFloatArray()) + "}");
    }
  }
}
