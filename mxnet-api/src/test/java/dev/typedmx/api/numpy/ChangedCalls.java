package dev.typedmx.api.numpy;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.rules.Observation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Makes recorded calls of NumPy's functions, also with another shape, dtype or number in them. */
final class ChangedCalls {
  private final Random random;

  ChangedCalls(long seed) {
    random = new Random(seed);
  }

  /** What comes of a call, by each overload that it fits. */
  static List<Observation> observe(RecordedCall call) {
    List<Observation> seen = new ArrayList<>();
    List<TypedMethod> methods = TypedMethod.fitting(call);
    for (TypedMethod method : methods) {
      try (MX mx = MX.open()) {
        Observation asked = method.asked(mx, call);
        if (seen.stream().noneMatch(earlier -> earlier.subject().equals(asked.subject()))) {
          seen.add(outcome(mx, method, call, asked));
        }
      }
    }
    return seen;
  }

  private static Observation outcome(
      MX mx, TypedMethod method, RecordedCall call, Observation asked) {
    try {
      Object result = method.call(mx, call);
      Results.await(result);
      return asked.giving(Results.arrays(result));
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | ArithmeticException
        | MXNetException e) {
      return asked.failing(String.valueOf(e.getMessage()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method.toString(), e);
    }
  }

  /** The call with one of its values changed, if it has any that can be. */
  RecordedCall changed(RecordedCall call) {
    JsonObject json = call.json().deepCopy();
    List<Runnable> changes = new ArrayList<>();
    collect(json.get("args"), unused -> {}, changes);
    if (json.has("options")) {
      json.getAsJsonObject("options")
          .entrySet()
          .forEach(o -> collect(o.getValue(), o::setValue, changes));
    }
    if (!changes.isEmpty()) {
      changes.get(random.nextInt(changes.size())).run();
    }
    return new RecordedCall(call.place(), json);
  }

  private void collect(JsonElement value, Consumer<JsonElement> replace, List<Runnable> changes) {
    if (value instanceof JsonArray list) {
      for (int i = 0; i < list.size(); i++) {
        int at = i;
        collect(list.get(i), other -> list.set(at, other), changes);
      }
    } else if (value instanceof JsonPrimitive primitive) {
      String text = primitive.getAsString();
      if (primitive.isBoolean()) {
        changes.add(() -> replace.accept(new JsonPrimitive(!primitive.getAsBoolean())));
      } else if (text.matches("-?\\d{1,2}")) {
        changes.add(() -> replace.accept(new JsonPrimitive(random.nextInt(9) - 4)));
      } else if (ArrayText.describesArray(text)) {
        ArrayText array = ArrayText.parse(text);
        changes.add(() -> replace.accept(retyped(array)));
        changes.add(() -> replace.accept(reshaped(array)));
        changes.add(() -> replace.accept(reshaped(array)));
      }
    }
  }

  private JsonPrimitive retyped(ArrayText array) {
    List<DType> dtypes = List.copyOf(TestedLine.DTYPES);
    return text(
        dtypes.get(random.nextInt(dtypes.size())),
        LongStream.of(array.shape().toArray()).boxed().toList());
  }

  private JsonPrimitive reshaped(ArrayText array) {
    List<Long> extents = new ArrayList<>(LongStream.of(array.shape().toArray()).boxed().toList());
    int way = extents.isEmpty() ? 0 : random.nextInt(4);
    if (way == 0) {
      extents.add(random.nextInt(extents.size() + 1), 1L + random.nextInt(3));
    } else if (way == 1) {
      extents.remove(random.nextInt(extents.size()));
    } else {
      int axis = random.nextInt(extents.size());
      extents.set(axis, way == 2 ? 1 : extents.get(axis) + 1);
    }
    return text(array.dtype(), extents);
  }

  /** Its values are 0 and 1, which suit any dtype, position or count. */
  private JsonPrimitive text(DType dtype, List<Long> extents) {
    long size = extents.stream().reduce(1L, (a, b) -> a * b);
    return new JsonPrimitive(
        dtype.numpyName()
            + extents.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"))
            + random.ints(size, 0, 2).mapToObj(bit -> " " + bit).collect(Collectors.joining()));
  }
}
