package dev.typedmx.spi;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.ArrayValues;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.internal.value.NumberText;
import dev.typedmx.internal.value.Real;

/**
 * What the rules of a {@link Guard} and the conditions of a {@link Remedy} can ask about a call.
 *
 * <p>An array is known by its position among the inputs and then the given outputs, or is -1 if the
 * call has no such array.
 */
public abstract class CallWords extends NumberLists {
  CallWords() {}

  /**
   * {@return whether a call is about to run, and is not just a set of parameters}
   *
   * @param call the call
   */
  protected static boolean runs(Call call) {
    return call.inputCount >= 0;
  }

  /**
   * {@return whether a call is about to be computed, and is not traced or a node of a graph}
   *
   * @param call the call
   */
  protected static boolean eager(Call call) {
    return runs(call) && call.types == null && !Scopes.isTracing(call.scope());
  }

  /**
   * {@return whether a call that is about to run is in training mode}
   *
   * @param call the call
   */
  protected static boolean training(Call call) {
    return call.types == null && call.scope().isTraining();
  }

  /**
   * {@return how many inputs a call has}
   *
   * @param call the call
   */
  protected static int inputCount(Call call) {
    return Math.max(0, call.inputCount);
  }

  /**
   * {@return how many arrays a call is given for its outputs}
   *
   * @param call the call
   */
  protected static int outputCount(Call call) {
    return call.types != null ? 0 : call.operands.length - inputCount(call);
  }

  /**
   * {@return the position of an input}
   *
   * @param call the call
   * @param index its place among the inputs; -1 is the last
   */
  protected static int input(Call call, double index) {
    return position(index, 0, inputCount(call));
  }

  /**
   * {@return the position of a given output}
   *
   * @param call the call
   * @param index its place among the outputs; -1 is the last
   */
  protected static int output(Call call, double index) {
    return position(index, inputCount(call), outputCount(call));
  }

  /**
   * {@return whether two positions hold one array}
   *
   * @param call the call
   * @param array one position
   * @param other the other
   */
  protected static boolean identical(Call call, int array, int other) {
    return call.types != null ? array == other : call.operands[array] == call.operands[other];
  }

  /**
   * {@return an array's shape} A trace does not come to depend on it.
   *
   * @param call the call
   * @param array its position
   */
  protected static Shape shape(Call call, int array) {
    return layout(call, array).shape();
  }

  /**
   * {@return an array's dtype}
   *
   * @param call the call
   * @param array its position
   */
  protected static DType dtype(Call call, int array) {
    return layout(call, array).dtype();
  }

  /**
   * {@return the library's name for an array's storage type}
   *
   * @param call the call
   * @param array its position
   */
  protected static String stype(Call call, int array) {
    return Params.nameOf(layout(call, array).storageType());
  }

  /**
   * {@return whether a gradient will flow back to an array through this call}
   *
   * @param call the call
   * @param array its position
   */
  protected static boolean recorded(Call call, int array) {
    return call.types == null && call.scope().isRecording() && call.operands[array].needsGradient();
  }

  /**
   * {@return whether an array's values are to be checked} They are not if it is absent or traced,
   * or the scope is trusting.
   *
   * @param call the call
   * @param array its position
   */
  protected static boolean readable(Call call, int array) {
    return array >= 0
        && call.types == null
        && !Scopes.isTrusting(call.scope())
        && call.operands[array].trace == null;
  }

  /**
   * {@return the least and the greatest of some values, or nothing if there are none} It waits.
   *
   * @param call the call
   * @param array the array's position
   * @param axis an axis of it, or NaN for all the values
   * @param index the one position on that axis to look at
   */
  protected static double[] values(Call call, int array, double axis, double index) {
    return Double.isNaN(axis)
        ? ArrayValues.range(call.operands[array])
        : ArrayValues.range(call.operands[array], (int) axis, (long) index);
  }

  /**
   * {@return an array itself, for a hand-written check of its values}
   *
   * @param call the call
   * @param array its position
   */
  protected static NDArray array(Call call, int array) {
    return call.arrayAt(array);
  }

  /**
   * {@return whether a parameter has a value, and that is not {@code None}}
   *
   * @param call the call
   * @param key the parameter's native name
   * @param fallback its default
   */
  protected static boolean given(Call call, String key, String fallback) {
    return !(value(call, key, fallback) instanceof String text && NumberText.isNone(text));
  }

  /**
   * {@return a parameter's text}
   *
   * @param call the call
   * @param key the parameter's native name
   * @param fallback its default
   */
  protected static String text(Call call, String key, String fallback) {
    return value(call, key, fallback).toString();
  }

  /**
   * {@return a parameter as a number: 0 or 1 for a boolean, and NaN for what is no number}
   *
   * @param call the call
   * @param key the parameter's native name
   * @param fallback its default
   */
  protected static double number(Call call, String key, String fallback) {
    Object value = value(call, key, fallback);
    return value instanceof Real real ? real.value() : entry(value, 0, END, 0);
  }

  /**
   * {@return an array's dtype and shape, for a message}
   *
   * @param call the call
   * @param array its position
   */
  protected static String described(Call call, int array) {
    return array < 0 ? "absent" : layout(call, array).toString();
  }

  private static Object value(Call call, String key, String fallback) {
    Object value = call.get(key);
    call.usedDefault |= value == null;
    return value == null ? fallback : value;
  }

  private static Layout layout(Call call, int array) {
    return call.types != null ? call.types.get(array) : call.operands[array].layout();
  }

  private static int position(double index, int first, int count) {
    double place = index < 0 ? index + count : index;
    return place >= 0 && place < count ? first + (int) place : -1;
  }
}
