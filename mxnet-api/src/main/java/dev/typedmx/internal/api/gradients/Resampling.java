package dev.typedmx.internal.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/**
 * Images that are resized, flipped, cropped at random or laid out as tensors. Their channels come
 * last.
 */
public final class Resampling {
  private static final int ROWS = -3;
  private static final int COLUMNS = -2;
  private static final int LINEAR = 1;

  /** A stretch of pixels along one axis. */
  private record Span(int start, int length) {}

  private Resampling() {}

  /**
   * {@return an image with its channels first, and 255 scaled to 1}
   *
   * @param request the call
   */
  public static List<NDArray> toTensor(Request request) {
    NDArray image = request.inputs().get(0);
    return Surrogates.one(
        request, (s, result) -> s.np.divide(s.np.moveaxis(image, -1, ROWS), 255.0));
  }

  /**
   * {@return a resized image} Every interpolation is linear in the pixels, along each axis in turn.
   *
   * @param request the call
   */
  public static List<NDArray> resize(Request request) {
    NDArray image = request.inputs().get(0);
    int interp = (int) new Parameters(request).integer("interp", LINEAR);
    return Surrogates.one(
        request,
        (s, result) -> {
          Shape from = image.shape();
          Shape to = result.shape();
          NDArray rows = along(s, image, ROWS, weights(s, from, to, ROWS, interp));
          return along(s, rows, COLUMNS, weights(s, from, to, COLUMNS, interp));
        });
  }

  /**
   * {@return a random crop, resized} The call runs on an image of coordinates, to show which window
   * it draws.
   *
   * @param request the call
   */
  public static List<NDArray> randomCrop(Request request) {
    NDArray image = request.inputs().get(0);
    int interp = (int) new Parameters(request).integer("interp", LINEAR);
    return StepScope.all(
        request,
        s -> {
          // Its three channels hold each pixel's row, its column, and 0.
          NDArray grid =
              s.np.indices(Shape.of(image.shape().get(ROWS), image.shape().get(COLUMNS), 1));
          Call draw =
              request.call(
                  s,
                  List.of(
                      s.as(
                          s.np.squeeze(s.np.swapaxes(grid, 0, -1), o -> o.axis(0)),
                          DType.FLOAT64)));
          draw.putLong("interp", LINEAR);
          NDArray drawn = draw.one();
          long height = drawn.shape().get(ROWS);
          long width = drawn.shape().get(COLUMNS);
          double[] places = drawn.toDoubleArray();
          Span y = span(places[0], places[places.length - 3], height);
          Span x = span(places[1], places[places.length - 2], width);
          NDArray crop = s.nd.image().crop(image, x.start, y.start, x.length, y.length);
          return List.of(
              x.length == width && y.length == height
                  ? crop
                  : resized(s, crop, width, height, interp));
        });
  }

  /**
   * {@return an image that the call may have flipped} The call runs on four pixels, to show how it
   * turns them.
   *
   * @param request the call
   */
  public static List<NDArray> flip(Request request) {
    NDArray image = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          NDArray corners = s.array(new float[] {-1, 1, 0, -1}, Shape.of(2, 2, 1));
          int axis = (int) s.run(request, corners).toFloatArray()[0];
          return List.of(axis < 0 ? image : s.np.flip(image, o -> o.axis(axis)));
        });
  }

  /** Mixes the slices along an axis, by a matrix with a row for each of them. */
  static NDArray along(StepScope s, NDArray a, int axis, NDArray weights) {
    NDArray mixed = s.np.tensordot(a, s.as(weights, a.dtype()), new long[] {axis}, new long[] {0});
    return s.np.moveaxis(mixed, -1, axis);
  }

  /** What each pixel along an axis adds to each new one, found by resizing it alone. */
  private static NDArray weights(StepScope s, Shape from, Shape to, int axis, int interp) {
    int other = axis == ROWS ? COLUMNS : ROWS;
    // Interpolation by area takes another formula if either axis grows.
    long width = to.get(other) > from.get(other) ? 2 : 1;
    long count = from.get(axis);
    NDArray pixels =
        s.np.reshape(s.np.eye(count, o -> o.dtype(DType.FLOAT64)), Shape.of(count, count, 1, 1));
    NDArray resized = resized(s, pixels, width, to.get(axis), interp);
    return s.np.reshape(s.nd.sliceAxis(resized, 2, 0, 1), Shape.of(count, to.get(axis)));
  }

  /** Bare, since a graph may give any of OpenCV's numbers for the interpolation. */
  private static NDArray resized(StepScope s, NDArray image, long width, long height, int interp) {
    return s.bare.imageResize(image, o -> o.size(width, height).interp(interp));
  }

  /** The stretch whose linear resizing to some pixels has these coordinates at its ends. */
  private static Span span(double first, double last, long pixels) {
    double distance = last - first;
    double steps = (double) (pixels - 1);
    // When it shrinks, the ends lie half a step inside it.
    long length = Math.round(distance > steps ? distance + distance / steps : distance + 1);
    return new Span((int) Math.round((first + last - (double) (length - 1)) / 2), (int) length);
  }
}
