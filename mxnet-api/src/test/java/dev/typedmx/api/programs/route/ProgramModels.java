package dev.typedmx.api.programs.route;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes models of a program, and warms them. */
public final class ProgramModels {
  /** A model has its final form after five calls. */
  static final int WARMING_CALLS = 6;

  // By reflection, since these sources are also compiled for the line that lacks it.
  private static final Optional<Method> TRACE =
      Stream.of(MX.class.getMethods()).filter(method -> method.getName().equals("trace")).findAny();

  private ProgramModels() {}

  public static boolean canTrace() {
    return TRACE.isPresent();
  }

  /** The arrays of the inputs that are data, or else of those that are not, by name. */
  public static Map<String, NDArray> named(
      Program program, Map<Integer, NDArray> arrays, boolean data) {
    Map<String, NDArray> named = new LinkedHashMap<>();
    for (Input input : program.inputs()) {
      if ((input.role() == Input.Role.DATA) == data) {
        named.put(Program.name(input.id()), arrays.get(input.id()));
      }
    }
    return named;
  }

  public static Model traced(MX mx, Program program, Map<Integer, NDArray> arrays, Caller caller) {
    BiFunction<MX, Map<String, NDArray>, List<NDArray>> function =
        (scope, named) -> {
          Map<Integer, NDArray> given = new HashMap<>(arrays);
          named.forEach((name, array) -> given.put(Program.id(name), array));
          return caller.run(scope, program, given);
        };
    return traced(mx, named(program, arrays, true), named(program, arrays, false), function);
  }

  public static Model traced(
      MX mx,
      Map<String, NDArray> inputs,
      Map<String, NDArray> parameters,
      BiFunction<MX, Map<String, NDArray>, List<NDArray>> function) {
    try {
      return (Model) TRACE.orElseThrow().invoke(mx, inputs, parameters, function);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException thrown
          ? thrown
          : new RuntimeException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError("trace", e);
    }
  }

  static Model exported(MX mx, Model model, Path folder) throws IOException {
    model.export(folder.resolve("program"), 0);
    return mx.loadModel(
        folder.resolve("program-symbol.json"), folder.resolve("program-0000.params"));
  }

  public static Model loaded(MX mx, Program program, Map<Integer, NDArray> arrays, Path folder)
      throws IOException {
    Path graph = Files.writeString(folder.resolve("graph.json"), NativeNode.graph(program));
    return mx.loadModel(graph, named(program, arrays, false));
  }

  /** What an input is warmed on: zeros hide most from the model's own check of a fused plan. */
  static Fill warming(Program program, Input input) {
    return program.seed() % 2 == 0 ? Fill.drawn(0, 0, 0, 1) : Fill.drawn(input.id(), 1, 8, 8);
  }

  static void warm(MX parent, Program program, Model model) {
    try (MX mx = parent.child()) {
      Map<String, NDArray> others = new HashMap<>();
      for (Input input : program.inputs()) {
        if (model.inputNames().contains(Program.name(input.id()))) {
          others.put(
              Program.name(input.id()),
              warming(program, input).make(input.dtype(), input.extents()).toArray(mx));
        }
      }
      for (int call = 0; call < WARMING_CALLS; call++) {
        model.predict(mx, others);
      }
    } catch (MXNetException | IllegalArgumentException outOfDomain) {
      // The program was drawn for other values. If it fails for those too, that is seen next.
    }
  }

  /** Whether some plan of the model is fused. Nothing public tells, so this reads its fields. */
  static boolean isFused(Model model) {
    return hasFusedPlan(model, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static boolean hasFusedPlan(@Nullable Object part, Set<Object> seen) {
    if (part == null || !seen.add(part)) {
      return false;
    } else if (part instanceof Map<?, ?> map) {
      return hasFusedPlan(map.values(), seen);
    } else if (part instanceof Collection<?> parts) {
      return parts.stream().anyMatch(each -> hasFusedPlan(each, seen));
    } else if (!(part instanceof Model)
        && !part.getClass().getPackageName().endsWith("internal.api.model")) {
      return false;
    }
    for (Field field : part.getClass().getDeclaredFields()) {
      try {
        field.setAccessible(true);
        Object value = field.get(part);
        if (field.getName().equals("fused")
            ? Objects.equals(value, true)
            : hasFusedPlan(value, seen)) {
          return true;
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError(field.toString(), e);
      }
    }
    return false;
  }
}
