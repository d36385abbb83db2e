package dev.typedmx.internal.onnx.graph;

/** Says why one node cannot be translated. The export goes on, to find the others. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Refusal(String reason) {
    super(reason);
  }

  public static void unless(boolean condition, String reason) {
    if (!condition) {
      throw new Refusal(reason);
    }
  }
}
