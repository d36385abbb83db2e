package dev.typedmx.api.conformance;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.ArrayType;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.rules.Observation;
import dev.typedmx.api.rules.Values;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.rules.Setting;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Value;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A recorded call as a call of a typed method.
 *
 * @param values the parameters to give; null stands for None
 */
record TypedCall(
    RecordedCase recorded, Method method, InputBinding inputs, Map<Argument, Object> values) {

  /** Makes the call, and fails if the method does not say that it changes an input that changed. */
  List<NDArray> run(MX mx, List<NDArray> arrays) throws ReflectiveOperationException {
    Signature signature = method.signature();
    Map<Argument, Object> given = new LinkedHashMap<>(values);
    inputs
        .positions()
        .forEach(
            (input, at) -> {
              List<NDArray> own = at.stream().map(arrays::get).toList();
              given.put(input, InputBinding.isList(input) ? own : own.get(0));
              if (at.stream().anyMatch(recorded.mutated()::containsKey)) {
                assertWithMessage("%s is declared as overwritten", input.name())
                    .that(input.written())
                    .isTrue();
              }
            });

    List<NDArray> destinations = recorded.destinations(mx, arrays);
    List<NDArray> out = destinations;
    Argument into = signature.into();
    if (into != null && !into.isInput()) {
      given.put(into, destinations.get(0));
      out = List.of();
    } else if (into != null && recorded.out().equals(inputs.positions().get(into))) {
      out = List.of();
    } else if (into != null && destinations.isEmpty()) {
      // The method works in place, and the recorded call did not.
      out =
          inputs.positions().get(into).stream()
              .map(at -> recorded.inputs().get(at).make(mx))
              .toList();
    }

    List<NDArray> results = flatten(call(mx, given, out));
    for (int i = 0; i < destinations.size(); i++) {
      assertWithMessage("result %s", i).that(results.get(i)).isSameInstanceAs(destinations.get(i));
    }
    return results;
  }

  /** The call as the checker sees it. */
  Observation asked() {
    Map<Argument, Object> given = new LinkedHashMap<>(values);
    given.replaceAll(
        (argument, value) ->
            value instanceof String name && argument.type().choice().isPresent()
                ? Value.constant(name)
                : value);
    inputs
        .positions()
        .forEach(
            (input, at) -> {
              List<ArrayType> own = at.stream().map(i -> recorded.inputs().get(i).type()).toList();
              given.put(input, InputBinding.isList(input) ? own : own.get(0));
            });
    Argument into = method.signature().into();
    if (into != null && !into.isInput()) {
      given.put(
          into,
          (recorded.out().isEmpty()
                  ? recorded.outArrays().get(0)
                  : recorded.inputs().get(recorded.out().get(0)))
              .type());
    }
    List<Object> arguments = method.signature().required().stream().map(given::remove).toList();
    List<Setting> settings = new ArrayList<>();
    given.forEach(
        (option, value) ->
            settings.add(
                value == null
                    ? new Setting(option.name() + "None", List.of())
                    : new Setting(option.name(), List.of(Values.of(value)))));
    if (recorded.hasDestination()) {
      settings.add(new Setting("out", List.of(Open.UNKNOWN)));
    }
    return Observation.ofMethod(method.id(), arguments, settings);
  }

  private Object call(MX mx, Map<Argument, Object> given, List<NDArray> out)
      throws ReflectiveOperationException {
    List<String> types = new ArrayList<>();
    List<Object> arguments = new ArrayList<>();
    for (Argument argument : method.signature().required()) {
      types.add(argument.type().erasure());
      arguments.add(given.remove(argument));
    }
    if (!given.isEmpty() || !out.isEmpty()) {
      types.add("Consumer");
      arguments.add((Consumer<Object>) options -> set(options, given, out));
    }
    Object namespace = mx;
    for (String accessor : method.namespace().split("\\.", -1)) {
      namespace = namespace.getClass().getMethod(accessor).invoke(namespace);
    }
    return invoke(namespace, method.name(), types, arguments);
  }

  private void set(Object options, Map<Argument, Object> given, List<NDArray> out) {
    given.forEach(
        (option, value) -> {
          if (value == null) {
            invoke(options, option.name() + "None", List.of(), List.of());
          } else {
            invoke(options, option.name(), List.of(option.type().erasure()), List.of(value));
          }
        });
    if (!out.isEmpty()) {
      boolean single = method.signature().result() instanceof Result.Array;
      invoke(
          options, "out", List.of(single ? "NDArray" : "List"), List.of(single ? out.get(0) : out));
    }
  }

  private static Object invoke(
      Object target, String name, List<String> types, List<Object> arguments) {
    java.lang.reflect.Method found =
        Stream.of(target.getClass().getMethods())
            .filter(m -> m.getName().equals(name))
            .filter(
                m ->
                    Stream.of(m.getParameterTypes())
                        .map(Class::getSimpleName)
                        .toList()
                        .equals(types))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no method " + name + types));
    Object[] converted = arguments.toArray();
    for (int i = 0; i < converted.length; i++) {
      Object[] constants = found.getParameterTypes()[i].getEnumConstants();
      if (constants != null && converted[i] instanceof String constant) {
        converted[i] =
            Stream.of(constants)
                .filter(c -> c.toString().equals(constant))
                .findFirst()
                .orElseThrow();
      }
    }
    try {
      return found.invoke(target, converted);
    } catch (InvocationTargetException e) {
      throw new AssertionError(e.getCause().toString(), e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }

  private static List<NDArray> flatten(Object result) throws ReflectiveOperationException {
    List<NDArray> arrays = new ArrayList<>();
    if (result instanceof NDArray array) {
      arrays.add(array);
    } else if (result instanceof List<?> list) {
      list.forEach(array -> arrays.add((NDArray) array));
    } else if (result != null) {
      for (RecordComponent part : result.getClass().getRecordComponents()) {
        arrays.add((NDArray) part.getAccessor().invoke(result));
      }
    }
    return arrays;
  }
}
