package dev.typedmx.internal.value;

import dev.typedmx.DType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** One way to use the seven kinds of NIO buffer, which share no typed methods. */
public final class NioBuffers {
  private NioBuffers() {}

  /** The dtype of a buffer's elements. */
  public static DType dtypeOf(Buffer buffer) {
    if (buffer instanceof FloatBuffer) {
      return DType.FLOAT32;
    } else if (buffer instanceof DoubleBuffer) {
      return DType.FLOAT64;
    } else if (buffer instanceof LongBuffer) {
      return DType.INT64;
    } else if (buffer instanceof IntBuffer) {
      return DType.INT32;
    } else if (buffer instanceof ShortBuffer) {
      return DType.INT16;
    }
    return buffer instanceof CharBuffer ? DType.UINT16 : DType.INT8;
  }

  /** Booleans as a buffer of ones and zeros. */
  public static ByteBuffer of(boolean[] values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (values[i] ? 1 : 0);
    }
    return ByteBuffer.wrap(bytes);
  }

  static Buffer viewLike(Buffer model, ByteBuffer memory) {
    return switch (dtypeOf(model)) {
      case FLOAT32 -> memory.asFloatBuffer();
      case FLOAT64 -> memory.asDoubleBuffer();
      case INT64 -> memory.asLongBuffer();
      case INT32 -> memory.asIntBuffer();
      case INT16 -> memory.asShortBuffer();
      case UINT16 -> memory.asCharBuffer();
      default -> memory;
    };
  }

  static void copy(Buffer from, Buffer to) {
    switch (dtypeOf(to)) {
      case FLOAT32 -> ((FloatBuffer) to).put((FloatBuffer) from);
      case FLOAT64 -> ((DoubleBuffer) to).put((DoubleBuffer) from);
      case INT64 -> ((LongBuffer) to).put((LongBuffer) from);
      case INT32 -> ((IntBuffer) to).put((IntBuffer) from);
      case INT16 -> ((ShortBuffer) to).put((ShortBuffer) from);
      case UINT16 -> ((CharBuffer) to).put((CharBuffer) from);
      default -> ((ByteBuffer) to).put((ByteBuffer) from);
    }
  }

  static double getDouble(Buffer reals, int index) {
    return reals instanceof FloatBuffer floats
        ? floats.get(index)
        : ((DoubleBuffer) reals).get(index);
  }

  static void putDouble(Buffer reals, int index, double value) {
    if (reals instanceof FloatBuffer floats) {
      floats.put(index, (float) value);
    } else {
      ((DoubleBuffer) reals).put(index, value);
    }
  }

  static long getLong(Buffer integers, int index) {
    return switch (dtypeOf(integers)) {
      case INT64 -> ((LongBuffer) integers).get(index);
      case INT32 -> ((IntBuffer) integers).get(index);
      case INT16 -> ((ShortBuffer) integers).get(index);
      case UINT16 -> ((CharBuffer) integers).get(index);
      default -> ((ByteBuffer) integers).get(index);
    };
  }

  static void putLong(Buffer integers, int index, long value) {
    switch (dtypeOf(integers)) {
      case INT64 -> ((LongBuffer) integers).put(index, value);
      case INT32 -> ((IntBuffer) integers).put(index, (int) value);
      case INT16 -> ((ShortBuffer) integers).put(index, (short) value);
      case UINT16 -> ((CharBuffer) integers).put(index, (char) value);
      default -> ((ByteBuffer) integers).put(index, (byte) value);
    }
  }
}
