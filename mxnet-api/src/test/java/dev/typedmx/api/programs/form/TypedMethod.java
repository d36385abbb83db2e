package dev.typedmx.api.programs.form;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The overload and the option setters that a step means, to call or to print. */
public final class TypedMethod {
  private static final Map<List<Object>, Optional<TypedMethod>> KNOWN = new ConcurrentHashMap<>();

  private final List<Method> namespaces;
  private final Overload overload;
  private final Map<String, Overload> setters;

  private record Overload(Method method, List<Conversion> conversions) {}

  private TypedMethod(List<Method> namespaces, Overload overload, Map<String, Overload> setters) {
    this.namespaces = namespaces;
    this.overload = overload;
    this.setters = setters;
  }

  /** Empty if this line lacks the method, the overload or an option. */
  public static Optional<TypedMethod> of(Step step) {
    List<Object> key = new ArrayList<>(List.of(step.method()));
    step.arguments().forEach(argument -> key.add(argument.kind()));
    step.options().forEach((name, value) -> key.add(List.of(name, value.kind())));
    return KNOWN.computeIfAbsent(key, unused -> find(step));
  }

  List<NDArray> call(MX mx, Step step, Map<Integer, NDArray> arrays) {
    Object target = mx;
    for (Method namespace : namespaces) {
      target = invoke(namespace, target);
    }
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < step.arguments().size(); i++) {
      values.add(overload.conversions().get(i).value().apply(step.arguments().get(i), arrays));
    }
    if (!setters.isEmpty()) {
      Consumer<Object> configure =
          options ->
              setters.forEach(
                  (name, setter) -> {
                    Conversion conversion = setter.conversions().get(0);
                    Object value = conversion.value().apply(step.options().get(name), arrays);
                    invoke(setter.method(), options, value);
                  });
      values.add(configure);
    }
    Object result = invoke(overload.method(), target, values.toArray());
    if (result instanceof NDArray array) {
      return List.of(array);
    } else if (result instanceof List<?> list) {
      return list.stream().map(NDArray.class::cast).toList();
    }
    return Stream.of(result.getClass().getRecordComponents())
        .map(part -> (NDArray) invoke(part.getAccessor(), result))
        .toList();
  }

  /** The names of the constants of each enum that the call takes and that has this one. */
  public List<String> fellowsOf(String constant) {
    return Stream.concat(Stream.of(overload), setters.values().stream())
        .flatMap(each -> Stream.of(each.method().getParameterTypes()))
        .filter(Class::isEnum)
        .map(type -> Stream.of(type.getEnumConstants()).map(it -> ((Enum<?>) it).name()).toList())
        .filter(names -> names.contains(constant))
        .flatMap(List::stream)
        .toList();
  }

  /** Statements that make the call on a scope, and declare its results. */
  public List<String> java(String scope, Step step) {
    StringBuilder call = new StringBuilder(scope);
    namespaces.forEach(namespace -> call.append('.').append(namespace.getName()).append("()"));
    StringJoiner arguments = new StringJoiner(", ", "." + step.name() + "(", ")");
    for (int i = 0; i < step.arguments().size(); i++) {
      arguments.add(overload.conversions().get(i).java().apply(step.arguments().get(i)));
    }
    StringBuilder options = new StringBuilder("o -> o");
    setters.forEach(
        (name, setter) -> {
          String value = setter.conversions().get(0).java().apply(step.options().get(name));
          options.append('.').append(name).append('(').append(value).append(')');
        });
    call.append(setters.isEmpty() ? arguments : arguments.add(options));
    Class<?> type = overload.method().getReturnType();
    if (type == NDArray.class) {
      return List.of("NDArray " + Program.name(step.results().get(0)) + " = " + call + ";");
    }
    String parts = "parts" + step.kept().get(0);
    List<String> lines = new ArrayList<>(List.of("var " + parts + " = " + call + ";"));
    for (int id : step.kept()) {
      int i = step.results().indexOf(id);
      String part =
          type.isRecord() ? type.getRecordComponents()[i].getName() + "()" : "get(" + i + ")";
      lines.add("NDArray " + Program.name(id) + " = " + parts + "." + part + ";");
    }
    return lines;
  }

  private static Optional<TypedMethod> find(Step step) {
    List<Method> namespaces = new ArrayList<>();
    Class<?> owner = MX.class;
    String[] path = step.method().split("\\.", -1);
    for (int i = path[0].equals("mx") ? 1 : 0; i < path.length - 1; i++) {
      Method namespace = overload(owner, path[i], List.of(), false).orElseThrow().method();
      namespaces.add(namespace);
      owner = namespace.getReturnType();
    }
    Optional<Overload> found =
        overload(owner, step.name(), step.arguments(), !step.options().isEmpty());
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Overload> setters = new LinkedHashMap<>();
    for (Map.Entry<String, Argument> option : step.options().entrySet()) {
      Class<?> options = optionsOf(found.get().method());
      Optional<Overload> setter =
          overload(options, option.getKey(), List.of(option.getValue()), false);
      if (setter.isEmpty()) {
        return Optional.empty();
      }
      setters.put(option.getKey(), setter.get());
    }
    return Optional.of(new TypedMethod(namespaces, found.get(), setters));
  }

  private static Class<?> optionsOf(Method method) {
    try {
      // A bridge to a superclass that is not public has no type arguments.
      Method declared =
          method.isBridge()
              ? method
                  .getDeclaringClass()
                  .getSuperclass()
                  .getMethod(method.getName(), method.getParameterTypes())
              : method;
      ParameterizedType consumer =
          (ParameterizedType) declared.getGenericParameterTypes()[method.getParameterCount() - 1];
      return (Class<?>) consumer.getActualTypeArguments()[0];
    } catch (NoSuchMethodException e) {
      throw new LinkageError(method.toString(), e);
    }
  }

  private static Optional<Overload> overload(
      Class<?> owner, String name, List<Argument> arguments, boolean configured) {
    List<Method> named =
        Stream.of(owner.getMethods())
            .filter(method -> method.getName().equals(name))
            .sorted(Comparator.comparing(Method::toString))
            .toList();
    for (Method method : named) {
      Class<?>[] types = method.getParameterTypes();
      if (types.length == arguments.size() + (configured ? 1 : 0)
          && (!configured || types[arguments.size()] == Consumer.class)) {
        List<Conversion> conversions =
            IntStream.range(0, arguments.size())
                .mapToObj(i -> Conversion.of(arguments.get(i).kind(), types[i]))
                .flatMap(Optional::stream)
                .toList();
        if (conversions.size() == arguments.size()) {
          return Optional.of(new Overload(method, conversions));
        }
      }
    }
    return Optional.empty();
  }

  private static Object invoke(Method method, Object target, Object... values) {
    try {
      return method.invoke(target, values);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException thrown
          ? thrown
          : new RuntimeException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(method.toString(), e);
    }
  }
}
