package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Shape;
import dev.typedmx.api.ops.PoolingOptions.PoolType;
import dev.typedmx.internal.api.nn.Sizes;
import dev.typedmx.internal.api.nn.Window;
import java.util.function.Consumer;

/** The part of {@link Nn} that makes convolutions and pooling. */
abstract class WindowFactories {
  final ParameterMaker maker;

  WindowFactories(ParameterMaker maker) {
    this.maker = maker;
  }

  /**
   * {@return a convolution over (batch, channels, length)}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's length
   */
  public Convolution conv1d(long inputs, long outputs, long kernel) {
    return conv1d(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a convolution over (batch, channels, length), with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's length
   * @param options sets the options
   */
  public Convolution conv1d(
      long inputs, long outputs, long kernel, Consumer<Convolution.Options> options) {
    return conv(inputs, outputs, Window.cube("kernel", kernel, 1), options);
  }

  /**
   * {@return a convolution over (batch, channels, height, width)}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   */
  public Convolution conv2d(long inputs, long outputs, long kernel) {
    return conv2d(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a convolution over (batch, channels, height, width), with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   * @param options sets the options
   */
  public Convolution conv2d(
      long inputs, long outputs, long kernel, Consumer<Convolution.Options> options) {
    return conv(inputs, outputs, Window.cube("kernel", kernel, 2), options);
  }

  /**
   * {@return a convolution over (batch, channels, depth, height, width)}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   */
  public Convolution conv3d(long inputs, long outputs, long kernel) {
    return conv3d(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a convolution over (batch, channels, depth, height, width), with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   * @param options sets the options
   */
  public Convolution conv3d(
      long inputs, long outputs, long kernel, Consumer<Convolution.Options> options) {
    return conv(inputs, outputs, Window.cube("kernel", kernel, 3), options);
  }

  /**
   * {@return a convolution whose kernel has any shape}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel an extent for each of one to three spatial axes
   */
  public Convolution conv(long inputs, long outputs, Shape kernel) {
    return conv(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a convolution whose kernel has any shape, with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel an extent for each of one to three spatial axes
   * @param options sets the options
   */
  public Convolution conv(
      long inputs, long outputs, Shape kernel, Consumer<Convolution.Options> options) {
    return convolution(false, inputs, outputs, kernel, options);
  }

  /**
   * {@return a transposed convolution over (batch, channels, length)}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's length
   */
  public Convolution conv1dTranspose(long inputs, long outputs, long kernel) {
    return conv1dTranspose(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a transposed convolution over (batch, channels, length), with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's length
   * @param options sets the options
   */
  public Convolution conv1dTranspose(
      long inputs, long outputs, long kernel, Consumer<Convolution.Options> options) {
    return convTranspose(inputs, outputs, Window.cube("kernel", kernel, 1), options);
  }

  /**
   * {@return a transposed convolution over (batch, channels, height, width)}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   */
  public Convolution conv2dTranspose(long inputs, long outputs, long kernel) {
    return conv2dTranspose(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a transposed convolution over (batch, channels, height, width), with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   * @param options sets the options
   */
  public Convolution conv2dTranspose(
      long inputs, long outputs, long kernel, Consumer<Convolution.Options> options) {
    return convTranspose(inputs, outputs, Window.cube("kernel", kernel, 2), options);
  }

  /**
   * {@return a transposed convolution over (batch, channels, depth, height, width)}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   */
  public Convolution conv3dTranspose(long inputs, long outputs, long kernel) {
    return conv3dTranspose(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a transposed convolution over (batch, channels, depth, height, width), with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel the kernel's extent on each spatial axis
   * @param options sets the options
   */
  public Convolution conv3dTranspose(
      long inputs, long outputs, long kernel, Consumer<Convolution.Options> options) {
    return convTranspose(inputs, outputs, Window.cube("kernel", kernel, 3), options);
  }

  /**
   * {@return a transposed convolution whose kernel has any shape}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel an extent for each of one to three spatial axes
   */
  public Convolution convTranspose(long inputs, long outputs, Shape kernel) {
    return convTranspose(inputs, outputs, kernel, options -> {});
  }

  /**
   * {@return a transposed convolution whose kernel has any shape, with options}
   *
   * @param inputs the channels that it takes
   * @param outputs the channels that it gives
   * @param kernel an extent for each of one to three spatial axes
   * @param options sets the options
   */
  public Convolution convTranspose(
      long inputs, long outputs, Shape kernel, Consumer<Convolution.Options> options) {
    return convolution(true, inputs, outputs, kernel, options);
  }

  /**
   * {@return a layer that keeps the greatest value of each window of (batch, channels, length)}
   *
   * @param size the window's length
   */
  public Pooling maxPool1d(long size) {
    return maxPool1d(size, options -> {});
  }

  /**
   * {@return a layer that keeps the greatest value of each window of (batch, channels, length),
   * with options}
   *
   * @param size the window's length
   * @param options sets the options
   */
  public Pooling maxPool1d(long size, Consumer<Pooling.Options> options) {
    return maxPool(Window.cube("size", size, 1), options);
  }

  /**
   * {@return a layer that keeps the greatest value of each window of (batch, channels, height,
   * width)}
   *
   * @param size the window's extent on each spatial axis
   */
  public Pooling maxPool2d(long size) {
    return maxPool2d(size, options -> {});
  }

  /**
   * {@return a layer that keeps the greatest value of each window of (batch, channels, height,
   * width), with options}
   *
   * @param size the window's extent on each spatial axis
   * @param options sets the options
   */
  public Pooling maxPool2d(long size, Consumer<Pooling.Options> options) {
    return maxPool(Window.cube("size", size, 2), options);
  }

  /**
   * {@return a layer that keeps the greatest value of each window of (batch, channels, depth,
   * height, width)}
   *
   * @param size the window's extent on each spatial axis
   */
  public Pooling maxPool3d(long size) {
    return maxPool3d(size, options -> {});
  }

  /**
   * {@return a layer that keeps the greatest value of each window of (batch, channels, depth,
   * height, width), with options}
   *
   * @param size the window's extent on each spatial axis
   * @param options sets the options
   */
  public Pooling maxPool3d(long size, Consumer<Pooling.Options> options) {
    return maxPool(Window.cube("size", size, 3), options);
  }

  /**
   * {@return a layer that keeps the greatest value of each window of any shape}
   *
   * @param size an extent for each of one to three spatial axes
   */
  public Pooling maxPool(Shape size) {
    return maxPool(size, options -> {});
  }

  /**
   * {@return a layer that keeps the greatest value of each window of any shape, with options}
   *
   * @param size an extent for each of one to three spatial axes
   * @param options sets the options
   */
  public Pooling maxPool(Shape size, Consumer<Pooling.Options> options) {
    return Pooling.of(
        PoolType.MAX, requireNonNull(size, "size"), set(new Pooling.Options(), options));
  }

  /**
   * {@return a layer that keeps the greatest value of each channel} Its one to three spatial axes
   * stay, with an extent of 1.
   */
  public Layer globalMaxPool() {
    return Pooling.global("globalMaxPool()", PoolType.MAX);
  }

  /**
   * {@return a layer that keeps the mean of each window of (batch, channels, length)}
   *
   * @param size the window's length
   */
  public Pooling avgPool1d(long size) {
    return avgPool1d(size, options -> {});
  }

  /**
   * {@return a layer that keeps the mean of each window of (batch, channels, length), with options}
   *
   * @param size the window's length
   * @param options sets the options
   */
  public Pooling avgPool1d(long size, Consumer<Pooling.Options> options) {
    return avgPool(Window.cube("size", size, 1), options);
  }

  /**
   * {@return a layer that keeps the mean of each window of (batch, channels, height, width)}
   *
   * @param size the window's extent on each spatial axis
   */
  public Pooling avgPool2d(long size) {
    return avgPool2d(size, options -> {});
  }

  /**
   * {@return a layer that keeps the mean of each window of (batch, channels, height, width), with
   * options}
   *
   * @param size the window's extent on each spatial axis
   * @param options sets the options
   */
  public Pooling avgPool2d(long size, Consumer<Pooling.Options> options) {
    return avgPool(Window.cube("size", size, 2), options);
  }

  /**
   * {@return a layer that keeps the mean of each window of (batch, channels, depth, height, width)}
   *
   * @param size the window's extent on each spatial axis
   */
  public Pooling avgPool3d(long size) {
    return avgPool3d(size, options -> {});
  }

  /**
   * {@return a layer that keeps the mean of each window of (batch, channels, depth, height, width),
   * with options}
   *
   * @param size the window's extent on each spatial axis
   * @param options sets the options
   */
  public Pooling avgPool3d(long size, Consumer<Pooling.Options> options) {
    return avgPool(Window.cube("size", size, 3), options);
  }

  /**
   * {@return a layer that keeps the mean of each window of any shape}
   *
   * @param size an extent for each of one to three spatial axes
   */
  public Pooling avgPool(Shape size) {
    return avgPool(size, options -> {});
  }

  /**
   * {@return a layer that keeps the mean of each window of any shape, with options}
   *
   * @param size an extent for each of one to three spatial axes
   * @param options sets the options
   */
  public Pooling avgPool(Shape size, Consumer<Pooling.Options> options) {
    return Pooling.of(
        PoolType.AVG, requireNonNull(size, "size"), set(new Pooling.Options(), options));
  }

  /**
   * {@return a layer that keeps the mean of each channel} Its one to three spatial axes stay, with
   * an extent of 1.
   */
  public Layer globalAvgPool() {
    return Pooling.global("globalAvgPool()", PoolType.AVG);
  }

  private Convolution convolution(
      boolean transposed,
      long inputs,
      long outputs,
      Shape kernel,
      Consumer<Convolution.Options> options) {
    return Convolution.of(
        maker,
        transposed,
        Sizes.positive("inputs", inputs),
        Sizes.positive("outputs", outputs),
        kernel,
        set(new Convolution.Options(), options));
  }

  static <T> T set(T defaults, Consumer<T> options) {
    requireNonNull(options, "options").accept(defaults);
    return defaults;
  }
}
