package dev.typedmx.internal.api.safetensors;

import dev.typedmx.DType;
import dev.typedmx.Shape;

/** One array of a file. Its offsets count from the end of the header. */
public record Entry(String name, DType dtype, Shape shape, long start, long end) {
  /** The format's name for a dtype. */
  static String code(DType dtype) {
    return switch (dtype) {
      case BOOL -> "BOOL";
      case BFLOAT16 -> "BF16";
      case FLOAT16, FLOAT32, FLOAT64 -> "F" + 8 * dtype.byteSize();
      case INT8, INT16, INT32, INT64 -> "I" + 8 * dtype.byteSize();
      case UINT8, UINT16, UINT32, UINT64 -> "U" + 8 * dtype.byteSize();
    };
  }
}
