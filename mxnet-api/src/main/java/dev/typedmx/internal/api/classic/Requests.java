package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a request, and passes it on to its operator. */
final class Requests {
  private Requests() {}

  /** The call as it was made, to be amended or run. */
  static Call resume(Request request) {
    return resume(request, request.inputs());
  }

  static Call resume(Request request, List<NDArray> inputs) {
    Call call = request.call(request.scope(), inputs);
    if (!request.out().isEmpty()) {
      call.out(request.out());
    }
    return call;
  }

  static @Nullable NDArray out(Request request) {
    return request.out().isEmpty() ? null : request.out().get(0);
  }

  static String text(Request request, String key) {
    return Objects.requireNonNull(request.parameter(key), key);
  }

  static boolean flag(Request request, String key) {
    return Boolean.parseBoolean(request.parameter(key));
  }

  /** The items of a tuple, or none if it is not set. */
  static List<String> items(Request request, String key) {
    String inner = Objects.requireNonNullElse(request.parameter(key), "").replaceAll("[() ]", "");
    return inner.isEmpty() ? List.of() : List.of(inner.split(",", 0));
  }

  /** The dtype option, which is float32 unless set. */
  static DType dtype(Request request) {
    String name = request.parameter("dtype");
    return name == null ? DType.FLOAT32 : DType.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
