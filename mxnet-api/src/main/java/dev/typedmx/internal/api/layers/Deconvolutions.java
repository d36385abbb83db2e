package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Deconvolution in two steps: each pixel becomes a window, and the windows are added up. */
public final class Deconvolutions {
  /** The window along one axis, which has an extent in the data and a size in the result. */
  private record Axis(long extent, long kernel, long stride, long dilate, long pad, long size) {
    static Axis untouched(long extent) {
      return new Axis(extent, 1, 1, 1, 0, extent);
    }
  }

  private Deconvolutions() {}

  /**
   * {@return the operator's own result, for a copy of the weight}
   *
   * @param request the call
   */
  public static List<NDArray> withOwnWeight(Request request) {
    return StepScope.all(
        request,
        s -> {
          List<NDArray> inputs = new ArrayList<>(request.inputs());
          inputs.set(1, s.np.copy(inputs.get(1)));
          return request.call(s, inputs).all();
        });
  }

  /**
   * {@return the call's result} A trace keeps the operator, so that its model serves any extents.
   *
   * @param request the call
   */
  public static List<NDArray> byWindows(Request request) {
    Parameters p = new Parameters(request);
    // The library gives no shape for a dilated volume.
    boolean traceable =
        p.integers("kernel").length < 3
            || LongStream.of(tuple(p, "dilate", 1)).allMatch(d -> d == 1);
    return traceable && Scopes.isTracing(request.scope())
        ? request.call(request.scope(), request.inputs()).all()
        : StepScope.all(request, s -> List.of(run(s, p, request.inputs())));
  }

  private static NDArray run(StepScope s, Parameters p, List<NDArray> inputs) {
    checkInputs(p, inputs);
    NDArray data = inputs.get(0);
    List<Axis> axes =
        IntStream.range(2, data.shape().ndim())
            .mapToObj(i -> axis(p, i - 2, data.shape().get(i)))
            .toList();
    NDArray result = added(s, windows(s, p, data, inputs.get(1)), axes);
    if (inputs.size() == 2) {
      return result;
    }
    long[] channels = new long[data.shape().ndim()];
    Arrays.setAll(channels, axis -> axis == 1 ? -1 : 1);
    return s.nd.broadcastAdd(result, s.np.reshape(inputs.get(2), Shape.of(channels)));
  }

  /** Its axes are the batch, each filter's window, and the pixels of the data. */
  private static NDArray windows(StepScope s, Parameters p, NDArray data, NDArray weight) {
    long batch = data.shape().get(0);
    long groups = p.integer("num_group", 1);
    long channels = data.shape().get(1) / groups;
    long pixels = data.shape().size() / batch / data.shape().get(1);
    NDArray byChannel = s.nd.swapaxes(s.np.reshape(data, Shape.of(batch, -1, pixels)), 0, 1);
    NDArray products =
        s.nd.batchDot(
            s.np.reshape(weight, Shape.of(groups, channels, -1)),
            s.np.reshape(byChannel, Shape.of(groups, channels, -1)),
            o -> o.transposeA(true));
    return s.nd.swapaxes(s.np.reshape(products, Shape.of(-1, batch, pixels)), 0, 1);
  }

  /** col2im takes only two axes, so a line is a plane of one row, and a volume takes two turns. */
  private static NDArray added(StepScope s, NDArray windows, List<Axis> axes) {
    long batch = windows.shape().get(0);
    Axis last = axes.get(axes.size() - 1);
    NDArray sums =
        switch (axes.size()) {
          case 1 -> planes(s, windows, Axis.untouched(1), last);
          case 2 -> planes(s, windows, axes.get(0), last);
          default -> {
            Axis deep = axes.get(0);
            Axis high = axes.get(1);
            long pixels = high.extent * last.extent;
            Shape apart = Shape.of(-1, high.kernel * last.kernel, deep.extent, pixels);
            NDArray bySlice = s.nd.swapaxes(s.np.reshape(windows, apart), 1, 2);
            NDArray slices =
                planes(s, s.np.reshape(bySlice, Shape.of(batch, -1, pixels)), high, last);
            Axis rest = Axis.untouched(high.size * last.size);
            yield planes(
                s, s.np.reshape(slices, Shape.of(batch, -1, deep.extent * rest.size)), deep, rest);
          }
        };
    LongStream sizes = axes.stream().mapToLong(Axis::size);
    return s.np.reshape(
        sums, Shape.of(LongStream.concat(LongStream.of(batch, -1), sizes).toArray()));
  }

  private static NDArray planes(StepScope s, NDArray windows, Axis y, Axis x) {
    return s.nd.col2im(
        windows,
        Shape.of(y.size, x.size),
        Shape.of(y.kernel, x.kernel),
        o -> o.stride(y.stride, x.stride).dilate(y.dilate, x.dilate).pad(y.pad, x.pad));
  }

  private static Axis axis(Parameters p, int i, long extent) {
    long kernel = p.integers("kernel")[i];
    long stride = tuple(p, "stride", 1)[i];
    long dilate = tuple(p, "dilate", 1)[i];
    long full = stride * (extent - 1) + dilate * (kernel - 1) + 1;
    long[] target = tuple(p, "target_shape", 0);
    if (LongStream.of(target).allMatch(size -> size == 0)) {
      long pad = tuple(p, "pad", 0)[i];
      long adj = tuple(p, "adj", 0)[i];
      if (adj >= stride) {
        throw new IllegalArgumentException(
            "Deconvolution needs adj < stride, but they are " + adj + " and " + stride);
      }
      return new Axis(extent, kernel, stride, dilate, pad, full - 2 * pad + adj);
    }
    long spare = full - target[i];
    if (target[i] < 1 || spare < 0 || spare % 2 >= stride) {
      throw new IllegalArgumentException(
          "Deconvolution with a stride of %s cannot pad %s pixels to a target of %s"
              .formatted(stride, full, target[i]));
    }
    // An odd pixel is cut from the start.
    return new Axis(extent, kernel, stride, dilate, (spare + 1) / 2, target[i]);
  }

  private static long[] tuple(Parameters p, String key, long unset) {
    int axes = p.integers("kernel").length;
    long[] given = p.has(key) ? p.integers(key) : new long[0];
    if (given.length != 0 && given.length != axes) {
      throw new IllegalArgumentException(
          "Deconvolution needs " + key + " for " + axes + " axes, but got " + p.text(key, ""));
    }
    return given.length == 0 ? LongStream.generate(() -> unset).limit(axes).toArray() : given;
  }

  private static void checkInputs(Parameters p, List<NDArray> inputs) {
    long[] kernel = p.integers("kernel");
    if (kernel.length < 1 || kernel.length > 3) {
      throw new IllegalArgumentException("Deconvolution needs a kernel of one to three axes");
    }
    long groups = p.integer("num_group", 1);
    long filters = p.integer("num_filter");
    Shape data = StepScope.unnotedShape(inputs.get(0));
    if (data.ndim() != kernel.length + 2 || data.get(1) % groups != 0 || filters % groups != 0) {
      throw new IllegalArgumentException(
          "Deconvolution needs data of %s axes, and %s groups that share channels and filters evenly, but got %s and %s filters"
              .formatted(kernel.length + 2, groups, data, filters));
    }
    LongStream leading = LongStream.of(data.get(1), filters / groups);
    Shape weight = Shape.of(LongStream.concat(leading, LongStream.of(kernel)).toArray());
    List<Shape> wanted =
        p.flag("no_bias", true) ? List.of(data, weight) : List.of(data, weight, Shape.of(filters));
    List<Shape> given = inputs.stream().map(StepScope::unnotedShape).toList();
    if (!given.equals(wanted)) {
      throw new IllegalArgumentException(
          "Deconvolution needs inputs of " + wanted + ", but got " + given);
    }
  }
}
