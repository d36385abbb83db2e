package dev.typedmx;

import dev.typedmx.internal.value.NioBuffers;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** The overloads of {@link Scope#array(Buffer, Shape, DType)}, kept apart for their number. */
abstract class ArrayFactories {
  abstract NDArray array(Buffer data, Shape shape, DType dtype);

  /**
   * {@return a new one-axis float32 array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(float[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new float32 array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(float[] data, Shape shape) {
    return array(data, shape, DType.FLOAT32);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(float[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(float[] data, Shape shape, DType dtype) {
    return array(FloatBuffer.wrap(data), shape, dtype);
  }

  /**
   * {@return a new one-axis float64 array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(double[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new float64 array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(double[] data, Shape shape) {
    return array(data, shape, DType.FLOAT64);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(double[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(double[] data, Shape shape, DType dtype) {
    return array(DoubleBuffer.wrap(data), shape, dtype);
  }

  /**
   * {@return a new one-axis int32 array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(int[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new int32 array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(int[] data, Shape shape) {
    return array(data, shape, DType.INT32);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(int[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(int[] data, Shape shape, DType dtype) {
    return array(IntBuffer.wrap(data), shape, dtype);
  }

  /**
   * {@return a new one-axis int64 array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(long[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new int64 array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(long[] data, Shape shape) {
    return array(data, shape, DType.INT64);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(long[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(long[] data, Shape shape, DType dtype) {
    return array(LongBuffer.wrap(data), shape, dtype);
  }

  /**
   * {@return a new one-axis int16 array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(short[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new int16 array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(short[] data, Shape shape) {
    return array(data, shape, DType.INT16);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(short[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(short[] data, Shape shape, DType dtype) {
    return array(ShortBuffer.wrap(data), shape, dtype);
  }

  /**
   * {@return a new one-axis int8 array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(byte[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new int8 array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(byte[] data, Shape shape) {
    return array(data, shape, DType.INT8);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(byte[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(byte[] data, Shape shape, DType dtype) {
    return array(ByteBuffer.wrap(data), shape, dtype);
  }

  /**
   * {@return a new one-axis uint16 array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(char[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new uint16 array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(char[] data, Shape shape) {
    return array(data, shape, DType.UINT16);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(char[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(char[] data, Shape shape, DType dtype) {
    return array(CharBuffer.wrap(data), shape, dtype);
  }

  /**
   * {@return a new one-axis bool array}
   *
   * @param data the elements, in row-major order
   */
  public NDArray array(boolean[] data) {
    return array(data, Shape.of(data.length));
  }

  /**
   * {@return a new bool array}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(boolean[] data, Shape shape) {
    return array(data, shape, DType.BOOL);
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param dtype the type to convert them to
   */
  public NDArray array(boolean[] data, DType dtype) {
    return array(data, Shape.of(data.length), dtype);
  }

  /**
   * {@return a new array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, in row-major order
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   */
  public NDArray array(boolean[] data, Shape shape, DType dtype) {
    return array(NioBuffers.of(data), shape, dtype);
  }

  /**
   * {@return a new one-axis array of the buffer's element type}
   *
   * @param data the elements, from its position to its limit, which do not move
   */
  public NDArray array(Buffer data) {
    return array(data, Shape.of(data.remaining()));
  }

  /**
   * {@return a new array of the buffer's element type}
   *
   * @param data the elements, from its position to its limit, which do not move
   * @param shape a shape with exactly that many elements
   */
  public NDArray array(Buffer data, Shape shape) {
    return array(data, shape, NioBuffers.dtypeOf(data));
  }

  /**
   * {@return a new one-axis array, converted as by {@link Scope#array(Buffer, Shape, DType)}}
   *
   * @param data the elements, from its position to its limit, which do not move
   * @param dtype the type to convert them to
   */
  public NDArray array(Buffer data, DType dtype) {
    return array(data, Shape.of(data.remaining()), dtype);
  }
}
