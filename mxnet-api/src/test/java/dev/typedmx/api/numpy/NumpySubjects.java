package dev.typedmx.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.sizes.Subject;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The recorded calls that have an answer, as functions of the arrays among their arguments. */
public final class NumpySubjects {
  private NumpySubjects() {}

  public static Stream<Subject> all() throws IOException {
    return RecordedCall.readAll().stream()
        .filter(
            call -> call.json().has("result") && !call.result().toString().matches("true|false"))
        .flatMap(call -> TypedMethod.fitting(call).stream().limit(1).map(m -> subject(call, m)));
  }

  private static Subject subject(RecordedCall call, TypedMethod method) {
    return new Subject(
        "np." + call.name(),
        call.place() + " " + call.options(),
        mx -> Results.arrays(method.arguments(mx, call)),
        (mx, inputs) -> run(mx, call, method, inputs.iterator()),
        false);
  }

  private static List<NDArray> run(
      MX mx, RecordedCall call, TypedMethod method, Iterator<NDArray> inputs) {
    List<Object> arguments =
        method.arguments(mx, call).stream().map(old -> replaced(old, inputs)).toList();
    return Results.arrays(method.call(mx, call, arguments));
  }

  private static Object replaced(Object argument, Iterator<NDArray> inputs) {
    if (argument instanceof List<?> items) {
      return items.stream().map(item -> replaced(item, inputs)).toList();
    }
    return argument instanceof NDArray ? inputs.next() : argument;
  }
}
