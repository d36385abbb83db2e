package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.ImageResizeOptions.Interp;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.SplittableRandom;

/** Random crops whose window is drawn in Java, from the library's stream. */
public final class RandomCrops {
  private record Window(long x, long y, long width, long height) {}

  private static final List<Interp> BY_CODE =
      List.of(Interp.NEAREST, Interp.LINEAR, Interp.CUBIC, Interp.AREA, Interp.LANCZOS);

  private RandomCrops() {}

  /**
   * {@return the result of {@code randomResizedCrop}} A trace keeps the operator, so that its model
   * draws anew.
   *
   * @param request the call
   */
  public static List<NDArray> resized(Request request) {
    if (Scopes.isTracing(request.scope())) {
      return request.call(request.scope(), request.inputs()).all();
    }
    Parameters p = new Parameters(request);
    NDArray image = request.inputs().get(0);
    long code = p.integer("interp", 1);
    if (code < 0 || code >= BY_CODE.size()) {
      throw new IllegalArgumentException("interp must be from 0 to 4, but is " + code);
    }
    return StepScope.all(
        request,
        s -> {
          NDArray seed =
              s.nd.random().randint(0, Integer.MAX_VALUE, o -> o.shape(1).dtype(DType.INT64));
          Window w = draw(p, image.shape(), new SplittableRandom(seed.toLongArray()[0]));
          NDArray cut =
              s.nd.image().crop(image, (int) w.x, (int) w.y, (int) w.width, (int) w.height);
          return List.of(
              s.nd
                  .image()
                  .resize(
                      cut,
                      o ->
                          o.size(p.integer("width"), p.integer("height"))
                              .interp(BY_CODE.get((int) code))));
        });
  }

  private static Window draw(Parameters p, Shape image, SplittableRandom random) {
    long width = image.get(-2);
    long height = image.get(-3);
    double[] area = p.has("area") ? p.reals("area") : new double[] {0.08, 1};
    double[] ratio = p.has("ratio") ? p.reals("ratio") : new double[] {3.0 / 4, 4.0 / 3};
    for (long trial = p.integer("max_trial", 10); trial > 0; trial--) {
      double pixels = between(area[0], area[1], random) * (double) (width * height);
      double aspect = Math.exp(between(Math.log(ratio[0]), Math.log(ratio[1]), random));
      long w = side(Math.sqrt(pixels * aspect));
      long h = side(Math.sqrt(pixels / aspect));
      if (w <= width && h <= height) {
        return new Window(random.nextLong(width - w + 1), random.nextLong(height - h + 1), w, h);
      }
    }
    // The middle, at the result's size or else as large as fits in its proportions.
    double wide = (double) p.integer("width");
    double high = (double) p.integer("height");
    double scale = Math.min(1, Math.min((double) width / wide, (double) height / high));
    long w = side(wide * scale);
    long h = side(high * scale);
    return new Window((width - w) / 2, (height - h) / 2, w, h);
  }

  private static double between(double one, double other, SplittableRandom random) {
    return one + (other - one) * random.nextDouble();
  }

  private static long side(double pixels) {
    return Math.max(1, Math.round(pixels));
  }
}
