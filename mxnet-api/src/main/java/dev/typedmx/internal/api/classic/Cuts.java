package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/** Splits at the places between parts, where the library wants the start of each part. */
public final class Cuts {
  private Cuts() {}

  /**
   * {@return the result of {@code splitV2}}
   *
   * @param request the call
   */
  public static List<NDArray> split(Request request) {
    long[] cuts = Requests.items(request, "indices").stream().mapToLong(Long::parseLong).toArray();
    for (int i = 0; i < cuts.length; i++) {
      if (cuts[i] < (i == 0 ? 0 : cuts[i - 1])) {
        throw new IllegalArgumentException(
            "indices must ascend and not be negative, but are " + request.parameter("indices"));
      }
    }
    Call call = Requests.resume(request);
    call.putLongs("indices", 0, cuts);
    return call.all();
  }
}
