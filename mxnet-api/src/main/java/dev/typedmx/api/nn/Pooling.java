package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Made;
import dev.typedmx.api.ops.PoolingOptions.PoolType;
import dev.typedmx.api.ops.PoolingOptions.PoolingConvention;
import dev.typedmx.internal.api.nn.InputCheck;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.nn.Window;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The greatest value or the mean of each window, such as {@link Nn#maxPool2d(long)}. It takes and
 * gives (batch, channels, one to three spatial axes).
 */
public final class Pooling extends BuiltInLayer {
  private final PoolType type;
  private final Window window;
  private final boolean ceilMode;
  private final boolean countPadding;

  private Pooling(PoolType type, Window window, Options o) {
    super("%s%sd(%s)".formatted(name(type), window.kernel().ndim(), window), Made.NONE);
    this.type = type;
    this.window = window;
    this.ceilMode = o.ceilMode;
    this.countPadding = o.countPadding;
  }

  static Pooling of(PoolType type, Shape size, Options o) {
    long[] stride = o.stride != null ? o.stride : size.toArray();
    Window window = Window.of("size", size, stride, o.padding, new long[] {1});
    if (IntStream.range(0, size.ndim()).anyMatch(i -> window.padding().get(i) >= size.get(i))) {
      throw new IllegalArgumentException(
          "padding must be less than the size, %s, but is %s".formatted(size, window.padding()));
    }
    return new Pooling(type, window, o);
  }

  static Layer global(String description, PoolType type) {
    return of(
        description,
        Made.NONE,
        (mx, x) -> {
          new InputCheck(description, "its input", x).real().atLeastAxes(3);
          return Kernels.run(
              mx, x, (s, data) -> s.npx.pooling(data, o -> o.poolType(type).globalPool(true)));
        });
  }

  private static String name(PoolType type) {
    return type == PoolType.MAX ? "maxPool" : "avgPool";
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    window.checkFits(check(x).real().axes(window.kernel().ndim() + 2));
    return Kernels.run(
        mx,
        x,
        (s, data) ->
            s.npx.pooling(
                data,
                o -> {
                  o.poolType(type).kernel(window.kernel()).stride(window.stride());
                  o.pad(window.padding());
                  if (ceilMode) {
                    o.poolingConvention(PoolingConvention.FULL);
                  }
                  if (type == PoolType.AVG) {
                    o.countIncludePad(countPadding);
                  }
                }));
  }

  /** The options of pooling. One number stands for every spatial axis. */
  public static final class Options {
    private long @Nullable [] stride;
    private long[] padding = {0};
    private boolean ceilMode;
    private boolean countPadding = true;

    Options() {}

    /**
     * Sets how far the window moves at a time.
     *
     * @param values by default its size
     * @return these options
     */
    public Options stride(long... values) {
      stride = values.clone();
      return this;
    }

    /**
     * Sets how far a window may reach past each end of the input.
     *
     * @param values 0 by default
     * @return these options
     */
    public Options padding(long... values) {
      padding = values.clone();
      return this;
    }

    /**
     * Keeps a last window that is not full.
     *
     * @param value false by default
     * @return these options
     */
    public Options ceilMode(boolean value) {
      ceilMode = value;
      return this;
    }

    /**
     * Sets whether a mean counts the padding, as zeros.
     *
     * @param value true by default
     * @return these options
     */
    public Options countPadding(boolean value) {
      countPadding = value;
      return this;
    }
  }
}
