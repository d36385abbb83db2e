package dev.typedmx.internal.onnx.graph;

import dev.typedmx.DType;
import java.nio.ByteBuffer;

/** ONNX's numbers for dtypes, and the dtypes that a graph computes in. */
public final class Dtypes {
  private Dtypes() {}

  static long code(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> 1;
      case UINT8 -> 2;
      case INT8 -> 3;
      case UINT16 -> 4;
      case INT16 -> 5;
      case INT32 -> 6;
      case INT64 -> 7;
      case BOOL -> 9;
      case FLOAT16 -> 10;
      case FLOAT64 -> 11;
      case UINT32 -> 12;
      case UINT64 -> 13;
      case BFLOAT16 -> 16;
    };
  }

  /** A CPU has few kernels for reals of 16 bits, so each layer computes in float32. */
  public static DType working(DType dtype) {
    return dtype == DType.FLOAT16 || dtype == DType.BFLOAT16 ? DType.FLOAT32 : dtype;
  }

  /** Puts a number as C would convert it, into a little-endian buffer. */
  static void put(ByteBuffer bytes, DType dtype, double value) {
    if (dtype == DType.FLOAT64) {
      bytes.putDouble(value);
    } else if (dtype == DType.FLOAT32) {
      bytes.putFloat((float) value);
    } else {
      Refusal.unless(Math.abs(value) < 0x1p63, dtype.numpyName() + " cannot hold " + value);
      long whole = dtype == DType.BOOL ? (value == 0 ? 0 : 1) : (long) value;
      for (int i = 0; i < dtype.byteSize(); i++) {
        bytes.put((byte) (whole >> (8 * i)));
      }
    }
  }
}
