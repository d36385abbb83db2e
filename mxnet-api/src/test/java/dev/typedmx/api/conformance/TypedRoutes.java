package dev.typedmx.api.conformance;

import com.google.gson.ExclusionStrategy;
import com.google.gson.FieldAttributes;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.typedmx.NDArray;
import dev.typedmx.api.ApiModel;
import dev.typedmx.api.MX;
import dev.typedmx.api.rules.Observation;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The typed methods of one operator, whatever they answer. They can be sent as text to another JVM,
 * which then need not spend seconds on building the whole model.
 */
public record TypedRoutes(Declaration operator, List<Method> methods) {
  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapterFactory(new SealedTypes())
          .setExclusionStrategies(new NoProse())
          .create();

  /** Of aliases with one signature, it has one. */
  public static TypedRoutes of(String op) {
    Map<Signature, Method> distinct = new LinkedHashMap<>();
    ApiModel.operatorMethods().stream()
        .filter(method -> method.operator().equals(op))
        .forEach(method -> distinct.putIfAbsent(method.signature(), method));
    Declaration operator =
        ApiModel.SPEC.entries().stream()
            .filter(entry -> entry.registry() == Registry.OPERATORS && entry.name().equals(op))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("No operator's own name is " + op));
    return new TypedRoutes(operator, List.copyOf(distinct.values()));
  }

  public static TypedRoutes parse(String text) {
    return GSON.fromJson(text, TypedRoutes.class);
  }

  /** One line, without the documentation. */
  public String toText() {
    return GSON.toJson(this);
  }

  /**
   * Each way to make the call from its inputs, by the method's route. What the method throws comes
   * as the cause of an {@link AssertionError}.
   */
  public Map<String, BiFunction<MX, List<NDArray>, List<NDArray>>> ways(RecordedCase call) {
    Map<String, BiFunction<MX, List<NDArray>, List<NDArray>>> ways = new LinkedHashMap<>();
    for (Method method : methods) {
      Translation.of(call, operator, method)
          .ifPresent(typed -> ways.put(method.route(), (mx, inputs) -> run(typed, mx, inputs)));
    }
    return ways;
  }

  /** Each of those ways as the checker sees it. */
  public Map<String, Observation> asked(RecordedCase call) {
    Map<String, Observation> asked = new LinkedHashMap<>();
    for (Method method : methods) {
      Translation.of(call, operator, method)
          .ifPresent(typed -> asked.put(method.route(), typed.asked()));
    }
    return asked;
  }

  private static List<NDArray> run(TypedCall typed, MX mx, List<NDArray> inputs) {
    try {
      return typed.run(mx, inputs);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(typed.method().route(), e);
    }
  }

  /** Writes a member of a sealed interface with the name of its class. */
  private static final class SealedTypes implements TypeAdapterFactory {
    @Override
    public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      if (Stream.of(ValueType.class, Preset.class, Result.class)
          .noneMatch(root -> root.isAssignableFrom(type.getRawType()))) {
        return null;
      }
      return new TypeAdapter<T>() {
        @Override
        public void write(JsonWriter out, T value) throws IOException {
          String name = value.getClass().getName();
          adapter(name).write(out.beginArray().value(name), value);
          out.endArray();
        }

        @Override
        public T read(JsonReader in) throws IOException {
          in.beginArray();
          T value = adapter(in.nextString()).read(in);
          in.endArray();
          return value;
        }

        @SuppressWarnings("unchecked") // The name is that of a value of this type.
        private TypeAdapter<T> adapter(String name) throws IOException {
          try {
            return (TypeAdapter<T>)
                gson.getDelegateAdapter(SealedTypes.this, TypeToken.get(Class.forName(name)));
          } catch (ClassNotFoundException e) {
            throw new IOException(e);
          }
        }
      }.nullSafe();
    }
  }

  private static final class NoProse implements ExclusionStrategy {
    @Override
    public boolean shouldSkipField(FieldAttributes field) {
      return List.of("documentation", "probe").contains(field.getName());
    }

    @Override
    public boolean shouldSkipClass(Class<?> type) {
      return false;
    }
  }
}
