package dev.typedmx.internal;

import dev.typedmx.DType;
import dev.typedmx.Device;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A release line of MXNet, and all that the runtime does differently for it. The rest of the
 * runtime uses the names and codes of the newest line, and never asks for a version.
 */
public sealed interface Line permits Line20, Line19 {
  /** {@return the lines, newest first} */
  static List<Line> all() {
    return List.of(Line20.INSTANCE, Line19.INSTANCE);
  }

  /** {@return its name in artifacts, such as {@code 2.0}} */
  String label();

  /**
   * {@return whether a library is of this line}
   *
   * @param version as {@code MXGetVersion} gives it
   */
  boolean includes(int version);

  /**
   * {@return the name under which the library exports a C function}
   *
   * @param function its name in the raw layer
   */
  String exportedName(String function);

  /**
   * {@return the name under which the library has an operator} It needs a platform thread.
   *
   * @param operator the name by which it is called
   */
  String registeredName(String operator);

  /**
   * {@return whether arrays can have a dtype}
   *
   * @param dtype the dtype
   */
  boolean has(DType dtype);

  /** {@return the environment variables that it needs, unless the user has set them} */
  Map<String, String> settings();

  /** {@return whether it has registries of datasets and batchify functions} */
  boolean hasDatasets();

  /** {@return whether it can name types of objects, and read containers} */
  boolean hasObjectTypes();

  /** {@return what it calls oneDNN, in environment variables and as a backend that fuses layers} */
  String oneDnnName();

  /**
   * Queues a run of a compiled graph.
   *
   * @param op the graph's address
   * @param inputs the arrays' addresses
   * @param device where they are
   * @param outputCount where the number of outputs goes
   * @param outputs where the address of their list goes
   * @return the library's status
   */
  int invokeCachedOp(long op, long[] inputs, Device device, long outputCount, long outputs);

  /**
   * {@return the library's code for a type of a packed function's values}
   *
   * @param code one of {@code TypeCodes}
   */
  int toPackedCode(int code);

  /**
   * {@return which of {@code TypeCodes} the library means, if any}
   *
   * @param code the library's
   */
  OptionalInt fromPackedCode(int code);

  /**
   * {@return the index of an object's type, as {@code TypeCodes} counts them}
   *
   * @param object its address
   */
  int typeIndexOf(long object);
}
