package dev.typedmx.internal.c;

import com.sun.jna.Pointer;
import dev.typedmx.DType;
import dev.typedmx.internal.value.TypeCodes;
import java.util.Map;
import java.util.Set;

/**
 * A release line of MXNet, newest first. The rest of the runtime uses the names and codes of the
 * newest, and asks the line for what differs.
 */
public enum Line {
  V2_0("2.0", "ONEDNN"),
  /**
   * Its {@code MXImperativeInvoke} and {@code MXLoadLib} lack only the last argument of 2.0's. C's
   * calling convention lets a function ignore that, so they share 2.0's binding.
   */
  V1_9("1.9", "MKLDNN");

  // Each of 2.0's functions has the arguments of the one named here, and not of its namesake.
  private static final Map<String, String> OLDER_FUNCTIONS =
      Map.of(
          "MXNDArrayCreate64", "MXNDArrayCreateEx64",
          "MXNDArrayGetShape64", "MXNDArrayGetShapeEx64",
          "MXCreateCachedOp", "MXCreateCachedOpEX",
          "MXSymbolInferShapePartial", "MXSymbolInferShapePartialEx",
          "MXFuncInvoke", "MXFuncInvokeEx");
  private static final Set<DType> NEWER_DTYPES =
      Set.of(DType.INT16, DType.UINT16, DType.UINT32, DType.UINT64);
  private static final Map<Integer, Integer> OLDER_PACKED_CODES =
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
  private static final int OLDER_BOXED_INTEGER = 7;

  private final String label;
  private final String oneDnnName;

  Line(String label, String oneDnnName) {
    this.label = label;
    this.oneDnnName = oneDnnName;
  }

  /** Its name in artifacts. */
  public String label() {
    return label;
  }

  /** What it calls oneDNN, in environment variables and as a backend that fuses layers. */
  public String oneDnnName() {
    return oneDnnName;
  }

  /** Whether it has the functions of {@code Line20Api}: datasets, traces and types of objects. */
  public boolean isNewest() {
    return this == V2_0;
  }

  public boolean has(DType dtype) {
    return isNewest() || !NEWER_DTYPES.contains(dtype);
  }

  /** Another name under which it may have an operator, whose namespace had another prefix. */
  public String olderName(String operator) {
    return isNewest() ? operator : operator.replaceFirst("^_npi_", "_np_");
  }

  /** The library's code for one of {@link TypeCodes}. */
  public int toPackedCode(int code) {
    return isNewest() ? code : OLDER_PACKED_CODES.getOrDefault(code, code);
  }

  /** Which of {@link TypeCodes} the library means, or -1. */
  public int fromPackedCode(int code) {
    return isNewest()
        ? code
        : OLDER_PACKED_CODES.keySet().stream()
            .filter(ours -> toPackedCode(ours) == code)
            .findAny()
            .orElse(-1);
  }

  /** Which type of {@link TypeCodes} an object of MXNet 1.9 has. That is its first field. */
  public static int olderTypeIndexOf(long object) {
    int index = new Pointer(object).getInt(0);
    return index == OLDER_BOXED_INTEGER ? TypeCodes.BOXED_INTEGER : index;
  }

  /** Whether a number from {@code MXGetVersion} is of this line. */
  boolean includes(int version) {
    return isNewest() ? version / 10000 == 2 : version / 100 == 109;
  }

  String exportedName(String function) {
    return isNewest() ? function : OLDER_FUNCTIONS.getOrDefault(function, function);
  }

  /** The environment variables that it needs, unless the user has set them. */
  Map<String, String> settings(boolean repaired) {
    if (!isNewest()) {
      // oneDNN's older cache gives a matrix the kernel for 1 by 1 feature maps, which then crashes.
      return Map.of("DNNL_PRIMITIVE_CACHE_CAPACITY", "0");
    }
    if (!repaired) {
      return Map.of();
    }
    // The default pool keeps blocks for every size. This one has powers of two, up to 128 MB.
    return Map.of(
        "MXNET_CPU_MEM_POOL_TYPE", "Round",
        "MXNET_CPU_MEM_POOL_ROUND_LINEAR_CUTOFF", "27",
        "DNNL_PRIMITIVE_CACHE_CAPACITY", "512");
  }
}
