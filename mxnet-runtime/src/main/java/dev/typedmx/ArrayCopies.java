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

/** An {@link NDArray}'s copies to and from each type of Java array, kept apart for their number. */
abstract class ArrayCopies {
  abstract Shape shape();

  abstract void copyTo(Buffer target);

  abstract void copyFrom(Buffer source);

  abstract void copyTo(boolean[] target);

  /** {@return the elements in row-major order, each as the nearest float} */
  public float[] toFloatArray() {
    float[] values = new float[javaLength(1)];
    copyTo(values);
    return values;
  }

  /** {@return the elements in row-major order, each as the nearest double} */
  public double[] toDoubleArray() {
    double[] values = new double[javaLength(1)];
    copyTo(values);
    return values;
  }

  /**
   * {@return the elements in row-major order, with reals cut toward zero}
   *
   * @throws ArithmeticException if an element is outside the range of {@code int}
   */
  public int[] toIntArray() {
    int[] values = new int[javaLength(1)];
    copyTo(values);
    return values;
  }

  /**
   * {@return the elements in row-major order, with reals cut toward zero}
   *
   * @throws ArithmeticException if an element is outside the range of {@code long}
   */
  public long[] toLongArray() {
    long[] values = new long[javaLength(1)];
    copyTo(values);
    return values;
  }

  /**
   * {@return the elements in row-major order, with reals cut toward zero}
   *
   * @throws ArithmeticException if an element is outside the range of {@code short}
   */
  public short[] toShortArray() {
    short[] values = new short[javaLength(1)];
    copyTo(values);
    return values;
  }

  /**
   * {@return the elements in row-major order, with reals cut toward zero}
   *
   * @throws ArithmeticException if an element is outside the range of {@code byte}
   */
  public byte[] toByteArray() {
    byte[] values = new byte[javaLength(1)];
    copyTo(values);
    return values;
  }

  /**
   * {@return the elements in row-major order, with reals cut toward zero}
   *
   * @throws ArithmeticException if an element is outside the range of {@code char}
   */
  public char[] toCharArray() {
    char[] values = new char[javaLength(1)];
    copyTo(values);
    return values;
  }

  /** {@return the elements in row-major order, true where they are not zero} */
  public boolean[] toBooleanArray() {
    boolean[] values = new boolean[javaLength(1)];
    copyTo(values);
    return values;
  }

  /**
   * Copies the elements out, as {@link NDArray#copyTo(Buffer)} does.
   *
   * @param target has exactly one place for each element
   */
  public void copyTo(float[] target) {
    copyTo(FloatBuffer.wrap(target));
  }

  /**
   * Copies the elements out, as {@link NDArray#copyTo(Buffer)} does.
   *
   * @param target has exactly one place for each element
   */
  public void copyTo(double[] target) {
    copyTo(DoubleBuffer.wrap(target));
  }

  /**
   * Copies the elements out, as {@link NDArray#copyTo(Buffer)} does.
   *
   * @param target has exactly one place for each element
   */
  public void copyTo(int[] target) {
    copyTo(IntBuffer.wrap(target));
  }

  /**
   * Copies the elements out, as {@link NDArray#copyTo(Buffer)} does.
   *
   * @param target has exactly one place for each element
   */
  public void copyTo(long[] target) {
    copyTo(LongBuffer.wrap(target));
  }

  /**
   * Copies the elements out, as {@link NDArray#copyTo(Buffer)} does.
   *
   * @param target has exactly one place for each element
   */
  public void copyTo(short[] target) {
    copyTo(ShortBuffer.wrap(target));
  }

  /**
   * Copies the elements out, as {@link NDArray#copyTo(Buffer)} does.
   *
   * @param target has exactly one place for each element
   */
  public void copyTo(byte[] target) {
    copyTo(ByteBuffer.wrap(target));
  }

  /**
   * Copies the elements out, as {@link NDArray#copyTo(Buffer)} does.
   *
   * @param target has exactly one place for each element
   */
  public void copyTo(char[] target) {
    copyTo(CharBuffer.wrap(target));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(float[] source) {
    copyFrom(FloatBuffer.wrap(source));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(double[] source) {
    copyFrom(DoubleBuffer.wrap(source));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(int[] source) {
    copyFrom(IntBuffer.wrap(source));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(long[] source) {
    copyFrom(LongBuffer.wrap(source));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(short[] source) {
    copyFrom(ShortBuffer.wrap(source));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(byte[] source) {
    copyFrom(ByteBuffer.wrap(source));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(char[] source) {
    copyFrom(CharBuffer.wrap(source));
  }

  /**
   * Replaces the elements, as {@link NDArray#copyFrom(Buffer)} does.
   *
   * @param source has exactly one value for each element
   */
  public void copyFrom(boolean[] source) {
    copyFrom(NioBuffers.of(source));
  }

  int javaLength(int perElement) {
    long size = shape().size();
    if (size > (Integer.MAX_VALUE - 8) / perElement) {
      throw new IllegalStateException(
          "An array of shape %s is too large for a Java array. Read it in parts, through buffer()."
              .formatted(shape()));
    }
    return (int) size * perElement;
  }
}
