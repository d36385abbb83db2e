package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.spi.Request;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Copies of an array with slices taken out or put in. */
public final class Editing {
  private Editing() {}

  /**
   * {@return the result of {@code delete}}
   *
   * @param request the call
   */
  public static NDArray delete(Request request) {
    return StepScope.one(
        request,
        s -> {
          Along along = Along.of(s, request);
          boolean free = s.keepsFree(along.array());
          if (free && isTraced(request)) {
            return FreeEditing.delete(s, along, Axes.integers("obj", obj(request)));
          }
          long extent = StepScope.unnotedShape(along.array()).get(along.axis());
          long[] given = positions(request);
          boolean[] gone = new boolean[Math.toIntExact(extent)];
          if (request.inputs().size() == 2 && obj(request).dtype() == DType.BOOL) {
            if (given.length != along.extent()) {
              throw new IllegalArgumentException(
                  "obj has " + given.length + " bools for an extent of " + extent);
            }
            obj(request).copyTo(gone);
            return s.take(along.array(), kept(gone, along), along.axis());
          }
          LongStream.of(given).forEach(index -> gone[(int) Axes.position(index, extent)] = true);
          long left = IntStream.range(0, gone.length).filter(i -> !gone[i]).count();
          if (free && given.length == 0) {
            return along.array();
          }
          long[] distinct = LongStream.of(given).distinct().toArray();

          return free && left > 0 && left + distinct.length == extent
              ? FreeEditing.delete(s, along, distinct)
              : s.take(along.array(), kept(gone, along), along.axis());
        });
  }

  /** They are a constant, so this fixes a trace's extent. */
  private static long[] kept(boolean[] gone, Along along) {
    return LongStream.range(0, along.extent()).filter(i -> !gone[(int) i]).toArray();
  }

  private static boolean isTraced(Request request) {
    return !new Parameters(request).has("int_ind") && !NDArrays.hasValues(obj(request));
  }

  /**
   * {@return the result of {@code insert}}
   *
   * @param request the call
   */
  public static NDArray insert(Request request) {
    return StepScope.one(
        request,
        s -> {
          Along along = Along.of(s, request);
          NDArray values = values(s, request, along);
          if (s.keepsFree(along.array()) && s.keepsFree(values) && isTraced(request)) {
            return FreeEditing.insert(s, along, Axes.integers("obj", obj(request)), values);
          }
          long extent = StepScope.unnotedShape(along.array()).get(along.axis());
          long[] given =
              LongStream.of(positions(request))
                  .map(i -> i == extent ? i : Axes.position(i, extent))
                  .toArray();
          if (s.keepsFree(along.array()) && s.keepsFree(values) && given.length > 0) {
            return FreeEditing.insert(s, along, s.array(positions(request)), values);
          }
          long count = given.length == 1 ? values.shape().get(along.axis()) : given.length;
          NDArray added = s.np.broadcastTo(values, Shape.of(along.extentsWith(count)));
          NDArray joined =
              s.np.concatenate(List.of(along.array(), added), o -> o.axis(along.axis()));
          // The sort is stable, and each new slice ranks just before the one at its position.
          long[] order =
              LongStream.range(0, extent + count)
                  .boxed()
                  .sorted(
                      Comparator.comparingLong(
                          i ->
                              i < extent
                                  ? 2 * i + 1
                                  : 2 * given[(int) ((i - extent) % given.length)]))
                  .mapToLong(i -> i)
                  .toArray();
          return s.take(joined, order, along.axis());
        });
  }

  /** What to insert, with the array's dtype and at least its number of axes. */
  private static NDArray values(StepScope s, Request request, Along along) {
    Parameters p = new Parameters(request);
    DType dtype = along.array().dtype();
    NDArray values =
        p.has("val") ? s.constant(p.number("val"), dtype) : s.as(request.inputs().get(1), dtype);
    while (values.shape().ndim() < along.array().shape().ndim()) {
      values = s.np.expandDims(values, 0);
    }
    // At one bare position, NumPy takes the first axis of the values as the one to insert along.
    boolean bare = p.has("int_ind") ? p.isInteger("int_ind") : obj(request).shape().ndim() == 0;
    return bare ? s.np.moveaxis(values, 0, along.axis()) : values;
  }

  private static long[] positions(Request request) {
    Parameters p = new Parameters(request);
    return p.has("int_ind")
        ? p.integers("int_ind")
        : Axes.integers("obj", obj(request)).toLongArray();
  }

  private static NDArray obj(Request request) {
    return request.inputs().get(request.inputs().size() - 1);
  }
}
