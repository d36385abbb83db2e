package dev.typedmx.internal.c;

/** The C functions whose arguments are those of MXNet 1.9 alone. */
public final class Line19Api {
  static {
    Libmxnet.bind(Line19Api.class);
  }

  private Line19Api() {}

  public static native int MXInvokeCachedOp(
      long op, int inputCount, long[] inputs, long outputCount, long outputs);
}
