package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;

/** The overloads of layers that read their sizes from the weight. */
public final class ShortForms {
  private ShortForms() {}

  public static NDArray dense(Request request) {
    Call call = Requests.resume(request);
    call.putLong("num_hidden", weight(request, 2, 2).get(0));
    return call.one();
  }

  public static NDArray convolution(Request request) {
    Shape weight = weight(request, 3, 5);
    return filtered(request, weight, weight.get(0));
  }

  public static NDArray deconvolution(Request request) {
    Shape weight = weight(request, 3, 5);
    long groups = new Parameters(request).integer("num_group", 1);
    return filtered(request, weight, groups * weight.get(hasChannelsLast(request) ? -1 : 1));
  }

  public static NDArray embedding(Request request) {
    Shape weight = weight(request, 2, 2);
    Call call = Requests.resume(request);
    call.putLong("input_dim", weight.get(0));
    call.putLong("output_dim", weight.get(1));
    return Lookups.embedding(call.request());
  }

  private static NDArray filtered(Request request, Shape weight, long filters) {
    int first = hasChannelsLast(request) ? 1 : 2;
    Call call = Requests.resume(request);
    call.putShape("kernel", Extents.between(weight, first, first + weight.ndim() - 2));
    call.putLong("num_filter", filters);
    return call.one();
  }

  private static boolean hasChannelsLast(Request request) {
    return new Parameters(request).text("layout", "").endsWith("C");
  }

  private static Shape weight(Request request, int fewestAxes, int mostAxes) {
    Shape shape = request.inputs().get(1).shape();
    if (shape.ndim() < fewestAxes || shape.ndim() > mostAxes) {
      String axes = fewestAxes + (mostAxes > fewestAxes ? " to " + mostAxes : "");
      throw new IllegalArgumentException(
          "%s needs a weight with %s axes, but its shape is %s"
              .formatted(request.operator(), axes, shape));
    }
    return shape;
  }
}
