package dev.typedmx;

import dev.typedmx.internal.grad.Autograd;
import dev.typedmx.internal.memory.ArrayHandle;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** The part of {@link NDArray} that concerns gradients. */
abstract class ArrayGradients extends ArrayCopies {

  abstract ArrayHandle handle();

  /**
   * Asks for this array's gradient, which each backward pass then overwrites.
   *
   * @throws IllegalArgumentException unless the array is of a floating-point dtype
   * @throws IllegalStateException if it is a result of calls that are still recorded
   */
  public void attachGrad() {
    attachGrad(GradMode.WRITE);
  }

  /**
   * Asks for this array's gradient, which is dense and starts as zeros. Any earlier one is closed.
   * Only calls that are recorded after this contribute to it.
   *
   * @param mode what each backward pass does to it
   * @throws IllegalArgumentException unless the array is of a floating-point dtype
   * @throws IllegalStateException if it is a result of calls that are still recorded
   */
  public void attachGrad(GradMode mode) {
    try {
      Autograd.attach(
          handle(), Objects.requireNonNull(mode, "mode") == GradMode.ADD, NDArray::over);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** Closes the gradient, if there is one. Later calls take this array for a constant. */
  public void detachGrad() {
    Autograd.detach(handle());
  }

  /** {@return whether this array has a gradient attached} */
  public boolean hasGrad() {
    return Autograd.gradient(handle()) != null;
  }

  /**
   * {@return the gradient} It is the same object each time, and closes with this array.
   *
   * @throws IllegalStateException if none is attached
   */
  public NDArray grad() {
    NDArray gradient = (NDArray) Autograd.gradient(handle());
    if (gradient == null) {
      throw new IllegalStateException(
          "This array has no gradient. Call attachGrad() on it before recording.");
    }
    return gradient;
  }

  /**
   * Differentiates the sum of this array's elements, into the gradient of each array that it was
   * computed from in a recording scope. The recorded calls are then freed.
   *
   * @throws IllegalStateException if it depends on no gradient, or the recorded calls were freed or
   *     their arrays overwritten
   * @throws MXNetException if one of the operators has no gradient
   */
  public void backward() {
    backward(options -> {});
  }

  /**
   * As {@link #backward()}, with each element weighted.
   *
   * @param headGradient the weights, with this array's shape and dtype
   */
  public void backward(NDArray headGradient) {
    backward(options -> options.headGradients(headGradient));
  }

  /**
   * As {@link #backward()}, with options.
   *
   * @param options sets the options
   */
  public void backward(Consumer<BackwardOptions> options) {
    try {
      BackwardOptions.pass(List.of((NDArray) this), options).intoVariables();
    } finally {
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(options);
    }
  }
}
