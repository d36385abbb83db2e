package dev.typedmx.api.numpy;

import com.google.gson.JsonElement;
import dev.typedmx.api.MX;
import dev.typedmx.api.numpy.Arguments.Maker;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.NpLinalg;
import dev.typedmx.api.ops.NpRandom;
import dev.typedmx.api.rules.Observation;
import dev.typedmx.api.rules.Values;
import dev.typedmx.codegen.rules.Setting;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One overload in {@code np()} or {@code np().linalg()}, called by reflection. */
record TypedMethod(Class<?> namespace, Method method) {
  static final Map<String, List<TypedMethod>> BY_NAME =
      Stream.of(Np.class, NpLinalg.class)
          .flatMap(type -> publicMethods(type).map(method -> new TypedMethod(type, method)))
          .filter(
              typed ->
                  !List.of(NpLinalg.class, NpRandom.class).contains(typed.method.getReturnType()))
          .collect(Collectors.groupingBy(TypedMethod::name));

  /** Every overload that the call fits. Without options, that is with and without the lambda. */
  static List<TypedMethod> fitting(RecordedCall call) {
    return BY_NAME.getOrDefault(call.name(), List.of()).stream()
        .filter(typed -> Arguments.fit(call.arguments(), typed.required()).isPresent())
        .filter(
            typed -> call.options().entrySet().stream().allMatch(o -> typed.setter(o).isPresent()))
        .toList();
  }

  /** The name of the setter that an option calls. */
  static String setterName(Map.Entry<String, JsonElement> option) {
    return option.getKey() + (option.getValue().isJsonNull() ? "None" : "");
  }

  boolean takes(String option, JsonElement value) {
    return setter(Map.entry(option, value)).isPresent();
  }

  String name() {
    return (namespace == Np.class ? "" : "linalg.") + method.getName();
  }

  Stream<Method> setters() {
    return hasOptions()
            && method.getGenericParameterTypes()[required().size()]
                instanceof ParameterizedType lambda
        ? publicMethods((Class<?>) lambda.getActualTypeArguments()[0])
        : Stream.empty();
  }

  Object call(MX mx, RecordedCall call) {
    return call(mx, call, arguments(mx, call));
  }

  List<Object> arguments(MX mx, RecordedCall call) {
    return Arguments.fit(call.arguments(), required()).orElseThrow().apply(mx);
  }

  Object call(MX mx, RecordedCall call, List<Object> given) {
    List<Object> arguments = new ArrayList<>(given);
    if (hasOptions()) {
      Consumer<Object> lambda =
          options ->
              call.options().entrySet().forEach(o -> setter(o).orElseThrow().accept(mx, options));
      arguments.add(lambda);
    }
    return invoke(namespace == Np.class ? mx.np() : mx.np().linalg(), method, arguments);
  }

  /** The call as the checker sees it. */
  Observation asked(MX mx, RecordedCall call) {
    List<Setting> settings = new ArrayList<>();
    for (Map.Entry<String, JsonElement> option : call.options().entrySet()) {
      Setter setter = setter(option).orElseThrow();
      settings.add(
          new Setting(
              setter.method().getName(),
              setter.arguments().apply(mx).stream().map(Values::of).toList()));
    }
    String types =
        Stream.of(method.getParameterTypes())
            .limit(required().size())
            .map(Class::getSimpleName)
            .collect(Collectors.joining(", ", "(", ")"));
    return Observation.ofMethod(
        "np()." + name().replace(".", "().") + types, arguments(mx, call), settings);
  }

  private record Setter(Method method, Maker<List<Object>> arguments) {
    void accept(MX mx, Object options) {
      invoke(options, method, arguments.apply(mx));
    }
  }

  private boolean hasOptions() {
    return List.of(method.getParameterTypes()).contains(Consumer.class);
  }

  List<Type> required() {
    List<Type> types = List.of(method.getGenericParameterTypes());
    return hasOptions() ? types.subList(0, types.size() - 1) : types;
  }

  private Optional<Setter> setter(Map.Entry<String, JsonElement> option) {
    List<JsonElement> values =
        option.getValue().isJsonNull() ? List.of() : List.of(option.getValue());
    for (Method setter :
        setters().filter(m -> m.getName().equalsIgnoreCase(setterName(option))).toList()) {
      List<Type> types = List.of(setter.getGenericParameterTypes());
      Optional<Maker<List<Object>>> maker = Arguments.fit(values, types);
      if (maker.isEmpty() && types.size() > 1) {
        // A list can be spread over the parameters, and (first, rest...) takes one value too.
        maker =
            option.getValue().isJsonArray()
                ? Arguments.fit(option.getValue().getAsJsonArray().asList(), types)
                : Arguments.fit(values, types.subList(0, 1)).filter(unused -> setter.isVarArgs());
      }
      if (maker.isPresent()) {
        return Optional.of(new Setter(setter, maker.get()));
      }
    }
    return Optional.empty();
  }

  // Bridges stand in for the methods of a package-private superclass, but lack generic types.
  private static Stream<Method> publicMethods(Class<?> type) {
    return Stream.<Class<?>>iterate(type, c -> c != Object.class, Class::getSuperclass)
        .flatMap(c -> Stream.of(c.getDeclaredMethods()))
        .filter(m -> Modifier.isPublic(m.getModifiers()) && !m.isBridge())
        .filter(m -> !Modifier.isStatic(m.getModifiers()));
  }

  private static Object invoke(Object target, Method method, List<Object> given) {
    List<Object> arguments = new ArrayList<>(given);
    Class<?>[] types = method.getParameterTypes();
    if (arguments.size() < types.length) {
      arguments.add(Array.newInstance(types[types.length - 1].componentType(), 0));
    }
    try {
      return target
          .getClass()
          .getMethod(method.getName(), types)
          .invoke(target, arguments.toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method + " is not public", e);
    }
  }

  @Override
  public String toString() {
    return Stream.of(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(", ", name() + "(", ")"));
  }
}
