package dev.typedmx.internal;

import com.sun.jna.Pointer;
import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.internal.registry.Registry;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * MXNet 1.9.
 *
 * <p>Its {@code MXImperativeInvoke} and {@code MXLoadLib} lack only the last argument of 2.0's. C's
 * calling convention lets a function ignore that, so they share 2.0's binding.
 */
public enum Line19 implements Line {
  /** The one instance. */
  INSTANCE;

  // Each of 2.0's functions has the arguments of the one named here, and not of its namesake.
  private static final Map<String, String> EXPORTED =
      Map.of(
          "MXNDArrayCreate64", "MXNDArrayCreateEx64",
          "MXNDArrayGetShape64", "MXNDArrayGetShapeEx64",
          "MXCreateCachedOp", "MXCreateCachedOpEX",
          "MXSymbolInferShapePartial", "MXSymbolInferShapePartialEx",
          "MXFuncInvoke", "MXFuncInvokeEx");
  private static final Set<DType> ABSENT =
      Set.of(DType.INT16, DType.UINT16, DType.UINT32, DType.UINT64);
  private static final Map<Integer, Integer> PACKED_CODES =
      Map.of(
          TypeCodes.INT, 0,
          TypeCodes.UINT, 1,
          TypeCodes.FLOAT, 2,
          TypeCodes.ADDRESS, 3,
          TypeCodes.NULL, 4,
          TypeCodes.OBJECT, 8,
          TypeCodes.STRING, 11,
          TypeCodes.BYTES, 12,
          TypeCodes.ARRAY, 14);
  private static final int BOXED_INTEGER = 7;

  @Override
  public String label() {
    return "1.9";
  }

  @Override
  public boolean includes(int version) {
    return version / 100 == 109;
  }

  @Override
  public String exportedName(String function) {
    return EXPORTED.getOrDefault(function, function);
  }

  /** Some of the operators that start with {@code _npi_} in 2.0 start with {@code _np_} here. */
  @Override
  public String registeredName(String operator) {
    if (!operator.startsWith("_npi_")) {
      return operator;
    }
    String older = "_np_" + operator.substring("_npi_".length());
    List<String> registered = Registry.operatorNames();
    return registered.contains(older) && !registered.contains(operator) ? older : operator;
  }

  @Override
  public boolean has(DType dtype) {
    return !ABSENT.contains(dtype);
  }

  /** oneDNN's cache gives a matrix the kernel for 1 by 1 feature maps, which then crashes. */
  @Override
  public Map<String, String> settings() {
    return Map.of("DNNL_PRIMITIVE_CACHE_CAPACITY", "0");
  }

  @Override
  public boolean hasDatasets() {
    return false;
  }

  @Override
  public boolean hasObjectTypes() {
    return false;
  }

  @Override
  public String oneDnnName() {
    return "MKLDNN";
  }

  /** The library takes the device of the first input. */
  @Override
  public int invokeCachedOp(long op, long[] inputs, Device device, long outputCount, long outputs) {
    return Raw.MXInvokeCachedOp(op, inputs.length, inputs, outputCount, outputs);
  }

  @Override
  public int toPackedCode(int code) {
    return PACKED_CODES.getOrDefault(code, code);
  }

  @Override
  public OptionalInt fromPackedCode(int code) {
    return PACKED_CODES.entrySet().stream()
        .filter(entry -> entry.getValue() == code)
        .mapToInt(Map.Entry::getKey)
        .findAny();
  }

  /** No function tells the index, which is an object's first field. */
  @Override
  public int typeIndexOf(long object) {
    int index = new Pointer(object).getInt(0);
    return index == BOXED_INTEGER ? TypeCodes.BOXED_INTEGER : index;
  }

  private static final class Raw {
    static {
      Libmxnet.bind(Raw.class);
    }

    static native int MXInvokeCachedOp(
        long op, int inputCount, long[] inputs, long outputCount, long outputs);
  }
}
