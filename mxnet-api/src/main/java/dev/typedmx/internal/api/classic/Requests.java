package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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

  /** Answers with values that are computed apart, in the storage type that the operator gives. */
  static NDArray storedAsUsual(Request request, Function<StepScope, NDArray> steps) {
    NDArray first = request.inputs().get(0);
    return StepScope.one(
        request,
        s -> {
          NDArray result = steps.apply(s);
          return first.storageType() == StorageType.DENSE
              ? result
              : s.nd.castStorage(result, request.call(s, request.inputs()).one().storageType());
        });
  }

  static @Nullable NDArray out(Request request) {
    return request.out().isEmpty() ? null : request.out().get(0);
  }

  static String text(Request request, String key) {
    return Objects.requireNonNull(request.parameter(key), key);
  }

  static boolean flag(Request request, String key) {
    return new Parameters(request).flag(key, false);
  }

  /** The items of a tuple, or none if it is not set. */
  static List<String> items(Request request, String key) {
    String inner = Objects.requireNonNullElse(request.parameter(key), "").replaceAll("[() ]", "");
    return inner.isEmpty() ? List.of() : List.of(inner.split(",", 0));
  }

  /** The dtype option, which is float32 unless set. */
  static DType dtype(Request request) {
    return new Parameters(request).dtype(DType.FLOAT32);
  }
}
