package dev.typedmx;

import dev.typedmx.internal.value.Elements;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Direct access to a dense array's own memory, by row-major position, with no copy of the array.
 *
 * <p>The array stays usable in operators meanwhile. Each access waits for the operators queued on
 * it, so it sees their results and never disturbs them. Values convert as in {@link
 * NDArray#copyTo(Buffer)} and {@link NDArray#copyFrom(Buffer)}.
 *
 * <p>Once the buffer or its array is closed, access throws {@link IllegalStateException}. Writing
 * through the buffer of a read-only view throws {@link java.nio.ReadOnlyBufferException}.
 */
public final class ArrayBuffer implements AutoCloseable {
  private final NDArray array;
  private final long size;
  private volatile boolean closed;

  ArrayBuffer(NDArray array) {
    this.array = array;
    this.size = array.shape().size();
  }

  /** {@return the number of elements} */
  public long size() {
    return size;
  }

  /**
   * {@return one element, as a double}
   *
   * @param index its position
   */
  public double getDouble(long index) {
    checkRange(index, 1);
    return array.read(elements -> elements.getDouble(index));
  }

  /**
   * {@return one element, as a float}
   *
   * @param index its position
   */
  public float getFloat(long index) {
    checkRange(index, 1);
    return array.read(elements -> (float) elements.getDouble(index));
  }

  /**
   * {@return one element, as a long}
   *
   * @param index its position
   */
  public long getLong(long index) {
    checkRange(index, 1);
    return array.read(elements -> elements.getLong(index, DType.INT64));
  }

  /**
   * {@return one element, as an int}
   *
   * @param index its position
   */
  public int getInt(long index) {
    checkRange(index, 1);
    return array.read(elements -> (int) elements.getLong(index, DType.INT32));
  }

  /**
   * Sets one element.
   *
   * @param index its position
   * @param value the value
   */
  public void putDouble(long index, double value) {
    write(index, 1, elements -> elements.putDouble(index, value));
  }

  /**
   * Sets one element.
   *
   * @param index its position
   * @param value the value
   */
  public void putFloat(long index, float value) {
    putDouble(index, value);
  }

  /**
   * Sets one element.
   *
   * @param index its position
   * @param value the value
   */
  public void putLong(long index, long value) {
    write(index, 1, elements -> elements.putLong(index, value));
  }

  /**
   * Sets one element.
   *
   * @param index its position
   * @param value the value
   */
  public void putInt(long index, int value) {
    putLong(index, value);
  }

  /**
   * Reads consecutive elements.
   *
   * @param index the position of the first
   * @param target filled from its position to its limit, which do not move
   */
  public void get(long index, Buffer target) {
    checkRange(index, target.remaining());
    array.read(
        elements -> {
          elements.read(index, target);
          return target;
        });
  }

  /**
   * Reads consecutive elements.
   *
   * @param index the position of the first
   * @param target the array to fill
   */
  public void get(long index, float[] target) {
    get(index, FloatBuffer.wrap(target));
  }

  /**
   * Reads consecutive elements.
   *
   * @param index the position of the first
   * @param target the array to fill
   */
  public void get(long index, double[] target) {
    get(index, DoubleBuffer.wrap(target));
  }

  /**
   * Reads consecutive elements.
   *
   * @param index the position of the first
   * @param target the array to fill
   */
  public void get(long index, int[] target) {
    get(index, IntBuffer.wrap(target));
  }

  /**
   * Reads consecutive elements.
   *
   * @param index the position of the first
   * @param target the array to fill
   */
  public void get(long index, long[] target) {
    get(index, LongBuffer.wrap(target));
  }

  /**
   * Reads consecutive elements.
   *
   * @param index the position of the first
   * @param target the array to fill
   */
  public void get(long index, byte[] target) {
    get(index, ByteBuffer.wrap(target));
  }

  /**
   * Writes consecutive elements.
   *
   * @param index the position of the first
   * @param source read from its position to its limit, which do not move
   */
  public void put(long index, Buffer source) {
    write(index, source.remaining(), elements -> elements.write(index, source));
  }

  /**
   * Writes consecutive elements.
   *
   * @param index the position of the first
   * @param source the values
   */
  public void put(long index, float[] source) {
    put(index, FloatBuffer.wrap(source));
  }

  /**
   * Writes consecutive elements.
   *
   * @param index the position of the first
   * @param source the values
   */
  public void put(long index, double[] source) {
    put(index, DoubleBuffer.wrap(source));
  }

  /**
   * Writes consecutive elements.
   *
   * @param index the position of the first
   * @param source the values
   */
  public void put(long index, int[] source) {
    put(index, IntBuffer.wrap(source));
  }

  /**
   * Writes consecutive elements.
   *
   * @param index the position of the first
   * @param source the values
   */
  public void put(long index, long[] source) {
    put(index, LongBuffer.wrap(source));
  }

  /**
   * Writes consecutive elements.
   *
   * @param index the position of the first
   * @param source the values
   */
  public void put(long index, byte[] source) {
    put(index, ByteBuffer.wrap(source));
  }

  /** Ends access through this buffer. The array stays open. */
  @Override
  public void close() {
    closed = true;
  }

  private void write(long index, int count, Consumer<Elements> writer) {
    checkRange(index, count);
    if (array.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    array.write(writer);
  }

  private void checkRange(long index, int count) {
    if (closed) {
      throw new IllegalStateException("The buffer is closed");
    }
    Objects.checkFromIndexSize(index, count, size);
  }
}
