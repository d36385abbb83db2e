package dev.typedmx.internal.value;

import com.sun.jna.Pointer;
import dev.typedmx.DType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Native memory seen as elements of one dtype, converted as they are read and written.
 *
 * <p>Reals round to the nearest value of a floating-point type, and are cut toward zero for an
 * integer type. What an integer type cannot hold is an error: an IllegalArgumentException going in,
 * an ArithmeticException coming out. Callers check indices.
 */
public final class Elements {
  // A ByteBuffer cannot span a large array, so it is seen one window at a time.
  private static final int WINDOW = 1 << 30;

  private final long address;
  private final long bytes;
  private final DType dtype;
  private final int width;
  private @Nullable ByteBuffer window;
  private long windowStart;

  /** Views memory that the caller keeps alive. */
  public Elements(long address, long bytes, DType dtype) {
    this.address = address;
    this.bytes = bytes;
    this.dtype = dtype;
    this.width = dtype.byteSize();
  }

  /** An element, as the nearest double. */
  public double getDouble(long index) {
    ByteBuffer memory = windowAt(index * width);
    int at = offsetOf(index * width);
    return switch (dtype) {
      case FLOAT32 -> memory.getFloat(at);
      case FLOAT64 -> memory.getDouble(at);
      case FLOAT16 -> ShortFloat.FLOAT16.decode(memory.getShort(at));
      case BFLOAT16 -> ShortFloat.BFLOAT16.decode(memory.getShort(at));
      case UINT64 -> {
        long bits = memory.getLong(at);
        yield bits >= 0 ? (double) bits : 2 * (double) ((bits >>> 1) | (bits & 1));
      }
      default -> (double) integerBits(index);
    };
  }

  /** Whether none of the first so many elements is infinite or NaN. */
  public boolean areFinite(long count) {
    for (long i = 0; i < count; i++) {
      if (!Double.isFinite(getDouble(i))) {
        return false;
      }
    }
    return true;
  }

  /** An element of an integer or bool array; a uint64 above the range of long is negative. */
  public long integerBits(long index) {
    ByteBuffer memory = windowAt(index * width);
    int at = offsetOf(index * width);
    return switch (dtype) {
      case BOOL -> memory.get(at) == 0 ? 0 : 1;
      case INT8 -> memory.get(at);
      case UINT8 -> Byte.toUnsignedLong(memory.get(at));
      case INT16 -> memory.getShort(at);
      case UINT16 -> Short.toUnsignedLong(memory.getShort(at));
      case INT32 -> memory.getInt(at);
      case UINT32 -> Integer.toUnsignedLong(memory.getInt(at));
      default -> memory.getLong(at);
    };
  }

  /** An element, as an integer. The target is the dtype of the Java type that must hold it. */
  public long getLong(long index, DType target) {
    String shown;
    if (dtype.isFloatingPoint()) {
      double value = getDouble(index);
      if (holds(target, value)) {
        return (long) value;
      }
      shown = Double.toString(value);
    } else {
      long value = integerBits(index);
      if ((value >= 0 || dtype != DType.UINT64) && holds(target, value)) {
        return value;
      }
      shown = dtype == DType.UINT64 ? Long.toUnsignedString(value) : Long.toString(value);
    }
    throw new ArithmeticException(
        "Element %s is %s, which %s cannot hold. Read it as a wider type, or take the bits with toRawBytes()."
            .formatted(index, shown, target.numpyName()));
  }

  public void putDouble(long index, double value) {
    checkFits(index, value);
    ByteBuffer memory = windowAt(index * width);
    int at = offsetOf(index * width);
    switch (dtype) {
      case FLOAT32 -> memory.putFloat(at, (float) value);
      case FLOAT64 -> memory.putDouble(at, value);
      case FLOAT16 -> memory.putShort(at, ShortFloat.FLOAT16.encode(value));
      case BFLOAT16 -> memory.putShort(at, ShortFloat.BFLOAT16.encode(value));
      case BOOL -> putLong(index, value == 0 ? 0 : 1);
      case UINT64 -> memory.putLong(at, value < 0x1p63 ? (long) value : (long) (value - 0x1p64));
      default -> putLong(index, (long) value);
    }
  }

  public void putLong(long index, long value) {
    checkFits(index, value);
    ByteBuffer memory = windowAt(index * width);
    int at = offsetOf(index * width);
    switch (dtype) {
      case BOOL -> memory.put(at, (byte) (value == 0 ? 0 : 1));
      case INT8, UINT8 -> memory.put(at, (byte) value);
      case INT16, UINT16 -> memory.putShort(at, (short) value);
      case INT32, UINT32 -> memory.putInt(at, (int) value);
      case INT64, UINT64 -> memory.putLong(at, value);
      case FLOAT32 -> memory.putFloat(at, (float) value);
      default -> putDouble(index, (double) value);
    }
  }

  /** Fills what remains of a buffer, without moving its position. */
  public void read(long index, Buffer target) {
    DType type = NioBuffers.dtypeOf(target);
    if (type == dtype) {
      transfer(index * width, target, false);
      return;
    }
    long shift = index - target.position();
    for (int i = target.position(); i < target.limit(); i++) {
      if (type.isFloatingPoint()) {
        NioBuffers.putDouble(target, i, getDouble(shift + i));
      } else {
        NioBuffers.putLong(target, i, getLong(shift + i, type));
      }
    }
  }

  /** Writes what remains of a buffer, without moving its position: all of it, or on error none. */
  public void write(long index, Buffer source) {
    DType type = NioBuffers.dtypeOf(source);
    if (type == dtype) {
      transfer(index * width, source, true);
      return;
    }
    long shift = index - source.position();
    for (int i = source.position(); !dtype.isFloatingPoint() && i < source.limit(); i++) {
      if (type.isFloatingPoint()) {
        checkFits(shift + i, NioBuffers.getDouble(source, i));
      } else {
        checkFits(shift + i, NioBuffers.getLong(source, i));
      }
    }
    for (int i = source.position(); i < source.limit(); i++) {
      if (type.isFloatingPoint()) {
        putDouble(shift + i, NioBuffers.getDouble(source, i));
      } else {
        putLong(shift + i, NioBuffers.getLong(source, i));
      }
    }
  }

  /** Fills what remains of a buffer with stored bytes, without moving its position. */
  public ByteBuffer readBytes(long index, ByteBuffer target) {
    transfer(index * width, target, false);
    return target;
  }

  /** Stores what remains of a buffer as it is, without moving its position. */
  public void writeBytes(long index, ByteBuffer source) {
    if (dtype == DType.BOOL) {
      // Kernels misbehave on a bool that is neither 0 nor 1.
      write(index, source);
    } else {
      transfer(index * width, source, true);
    }
  }

  /** Stores a run of another array's elements as they are. */
  public void writeRun(long index, Elements source, long from, long count) {
    for (long done = 0; done < count * width; ) {
      long read = from * width + done;
      long write = index * width + done;
      int length =
          (int) Math.min(count * width - done, WINDOW - Math.max(offsetOf(read), offsetOf(write)));
      windowAt(write).put(offsetOf(write), source.windowAt(read), offsetOf(read), length);
      done += length;
    }
  }

  public void clear() {
    new Pointer(address).clear(bytes);
  }

  private void transfer(long start, Buffer buffer, boolean in) {
    int unit = NioBuffers.dtypeOf(buffer).byteSize();
    long offset = start;
    for (int at = buffer.position(); at < buffer.limit(); ) {
      int count = Math.min(buffer.limit() - at, (WINDOW - offsetOf(offset)) / unit);
      ByteBuffer memory = windowAt(offset).slice(offsetOf(offset), count * unit);
      Buffer ours = NioBuffers.viewLike(buffer, memory.order(ByteOrder.nativeOrder()));
      Buffer theirs = buffer.slice(at, count);
      NioBuffers.copy(in ? theirs : ours, in ? ours : theirs);
      at += count;
      offset += (long) count * unit;
    }
  }

  private ByteBuffer windowAt(long offset) {
    long start = offset - offsetOf(offset);
    if (window == null || start != windowStart) {
      Objects.checkIndex(offset, bytes);
      window = new Pointer(address).getByteBuffer(start, Math.min(WINDOW, bytes - start));
      windowStart = start;
    }
    return window;
  }

  private static int offsetOf(long offset) {
    return (int) (offset & (WINDOW - 1));
  }

  private void checkFits(long index, long value) {
    if (!holds(dtype, value)) {
      throw doesNotFit(index, value);
    }
  }

  private void checkFits(long index, double value) {
    if (!holds(dtype, value)) {
      throw doesNotFit(index, value);
    }
  }

  private IllegalArgumentException doesNotFit(long index, Number value) {
    return new IllegalArgumentException(
        "Element %s is %s, which %s cannot hold. Choose a wider dtype, or give the bits to fromRawBytes()."
            .formatted(index, value, dtype.numpyName()));
  }

  private static boolean holds(DType type, long value) {
    return switch (type) {
      case INT8 -> value == (byte) value;
      case INT16 -> value == (short) value;
      case INT32 -> value == (int) value;
      case UINT8, UINT16, UINT32 -> value >>> (8 * type.byteSize()) == 0;
      case UINT64 -> value >= 0;
      default -> true;
    };
  }

  private static boolean holds(DType type, double value) {
    if (type.isFloatingPoint() || type == DType.BOOL) {
      return true;
    }
    return type == DType.UINT64
        ? value > -1 && value < 0x1p64
        : value >= -0x1p63 && value < 0x1p63 && holds(type, (long) value);
  }
}
