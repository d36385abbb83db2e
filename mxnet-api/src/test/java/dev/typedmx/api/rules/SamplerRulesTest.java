package dev.typedmx.api.rules;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ApiModel;
import dev.typedmx.api.MX;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.rules.Setting;
import dev.typedmx.codegen.spec.Convention;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No recorded call reaches the composite samplers, so their arguments are drawn. */
class SamplerRulesTest {
  private static final List<Shape> SHAPES =
      List.of(
          Shape.of(),
          Shape.of(1),
          Shape.of(2),
          Shape.of(2),
          Shape.of(2, 2),
          Shape.of(3, 1),
          Shape.of(3, 2));
  private static final List<DType> DTYPES = List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32);

  private final Random random = new Random(1);

  @Test
  void eachSamplerGivesWhatItsRuleSays() throws ReflectiveOperationException {
    Proof proof = new Proof();
    for (Namespace namespace : ApiModel.API.namespaces()) {
      for (Method method : namespace.methods()) {
        boolean samples =
            namespace.path().endsWith(".random") && method.convention() == Convention.COMPOSITE;
        for (int i = 0; samples && i < 12; i++) {
          try (MX mx = MX.open()) {
            proof.add(call(mx, method));
          }
        }
      }
    }
    proof.assertSound("samplers", 95);
  }

  private Observation call(MX mx, Method method) throws ReflectiveOperationException {
    List<Object> arguments = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (Argument argument : method.signature().required()) {
      types.add(argument.type().erasure());
      arguments.add(draw(mx, argument, arguments.size()));
    }
    Map<Argument, Object> options = new LinkedHashMap<>();
    List<Setting> settings = new ArrayList<>();
    for (Argument option : method.signature().options()) {
      if (List.of("Shape", "DType").contains(option.type().erasure()) && random.nextBoolean()) {
        options.put(option, draw(mx, option, 0));
        settings.add(new Setting(option.name(), List.of(Values.of(options.get(option)))));
      }
    }
    Observation asked = Observation.ofMethod(method.id(), arguments, settings);
    if (!options.isEmpty()) {
      types.add("Consumer");
      arguments.add(
          (Consumer<Object>)
              target -> options.forEach((option, value) -> set(target, option, value)));
    }
    Object namespace = method.namespace().startsWith("npx") ? mx.npx().random() : mx.np().random();
    try {
      Object result = find(namespace, method.name(), types).invoke(namespace, arguments.toArray());
      return asked.giving(result instanceof NDArray array ? List.of(array) : List.of());
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof IllegalArgumentException refusal) {
        return asked.failing(refusal.toString());
      }
      throw e;
    }
  }

  /** A later number is greater, as an upper bound must be. */
  private Object draw(MX mx, Argument argument, int place) {
    Shape shape = SHAPES.get(random.nextInt(SHAPES.size()));
    DType dtype = DTYPES.get(random.nextInt(DTYPES.size()));
    return switch (argument.type().erasure()) {
      case "NDArray" ->
          mx.np().full(shape, argument.key().equals("pvals") ? 0 : place + 1, o -> o.dtype(dtype));
      case "Shape" -> shape;
      case "DType" -> dtype;
      case "long[]" -> shape.toArray();
      case "double[]" -> new double[] {0.5, 0.25, 0.25};
      case "long" -> Long.valueOf(place + 1L);
      default -> Double.valueOf(place + 1.0);
    };
  }

  private static void set(Object target, Argument option, Object value) {
    try {
      find(target, option.name(), List.of(option.type().erasure())).invoke(target, value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(option.name(), e);
    }
  }

  private static java.lang.reflect.Method find(Object target, String name, List<String> types) {
    return Stream.of(target.getClass().getMethods())
        .filter(m -> m.getName().equals(name))
        .filter(
            m -> Stream.of(m.getParameterTypes()).map(Class::getSimpleName).toList().equals(types))
        .findFirst()
        .orElseThrow();
  }
}
