package dev.typedmx.api.conformance;

import dev.typedmx.NDArray;
import dev.typedmx.api.ApiModel;
import dev.typedmx.api.MX;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Finds the typed methods that can make a call, whatever they then answer. */
public final class TypedRoutes {
  private final Map<String, List<Method>> methods =
      ApiModel.API.methods().stream().collect(Collectors.groupingBy(Method::operator));
  private final Map<String, Declaration> operators =
      ApiModel.SPEC.entries().stream()
          .filter(entry -> entry.registry() == Registry.OPERATORS)
          .collect(Collectors.toMap(Declaration::name, entry -> entry));

  /**
   * Each way to make the call from its inputs, by the method's route. Of aliases with one signature
   * there is one. What the method throws comes as the cause of an {@link AssertionError}.
   */
  public Map<String, BiFunction<MX, List<NDArray>, List<NDArray>>> of(RecordedCase call) {
    Map<Object, Method> distinct = new LinkedHashMap<>();
    methods.getOrDefault(call.op(), List.of()).forEach(m -> distinct.putIfAbsent(m.signature(), m));
    Map<String, BiFunction<MX, List<NDArray>, List<NDArray>>> routes = new LinkedHashMap<>();
    for (Method method : distinct.values()) {
      Translation.of(call, operators.get(call.op()), method)
          .ifPresent(typed -> routes.put(method.route(), (mx, inputs) -> run(typed, mx, inputs)));
    }
    return routes;
  }

  private static List<NDArray> run(TypedCall typed, MX mx, List<NDArray> inputs) {
    try {
      return typed.run(mx, inputs);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(typed.method().route(), e);
    }
  }
}
