package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.stream.Collectors.joining;

import dev.typedmx.api.ops.Npx;
import dev.typedmx.codegen.model.JavaNames;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of the call site, checked on every method as it was compiled. */
class CallSiteRulesTest {
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "num(Args|Arrays|Weights|Tensors)|no(Bias|Trans)|is(Int|Logit)|ctx|valueType|flag|weighted"
              + "|hasWeights|use(\\w*Lengths?)|xIsScalar|finfo.*|newDefault|.*Given|alreadyQuantized"
              + "|output(MeanVar|Score)|stateOutputs|retTyp|return[A-Z].*|returned|getProb|input\\d");

  /** The methods of each namespace, by the calls that lead to it. */
  private static Map<Method, String> methods() throws ClassNotFoundException {
    Map<Method, String> methods = new LinkedHashMap<>();
    Map<String, Class<?>> namespaces = ApiModel.namespaceClasses();
    namespaces.forEach(
        (route, type) ->
            ownMethods(type)
                .filter(
                    m -> !m.getName().equals("on") && !namespaces.containsValue(m.getReturnType()))
                .forEach(m -> methods.put(m, route)));
    return methods;
  }

  private static Stream<Method> ownMethods(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(m -> java.lang.reflect.Modifier.isPublic(m.getModifiers()) && !m.isSynthetic());
  }

  private static Optional<Class<?>> optionsOf(Method method) {
    return Stream.of(method.getParameters())
        .filter(p -> p.getType() == Consumer.class)
        .<Class<?>>map(
            p ->
                (Class<?>)
                    ((ParameterizedType) p.getParameterizedType()).getActualTypeArguments()[0])
        .findFirst();
  }

  /** Every argument that a caller can give, as its name and type. */
  private static Set<Map.Entry<String, Class<?>>> arguments() throws ClassNotFoundException {
    Set<Map.Entry<String, Class<?>>> arguments = new HashSet<>();
    for (Method method : methods().keySet()) {
      Stream.of(method.getParameters())
          .forEach(p -> arguments.add(Map.entry(p.getName(), p.getType())));
      optionsOf(method).stream()
          .flatMap(CallSiteRulesTest::ownMethods)
          .forEach(
              setter ->
                  Stream.of(setter.getParameterTypes())
                      .forEach(t -> arguments.add(Map.entry(setter.getName(), t))));
    }
    return arguments;
  }

  @Test
  void everyMethodCompilesWithOnlyItsRequiredArguments() throws ClassNotFoundException {
    StringBuilder members = new StringBuilder();
    int count = 0;
    for (Map.Entry<Method, String> method : methods().entrySet()) {
      String arguments =
          Stream.of(method.getKey().getParameters())
              .map(CallSiteRulesTest::literal)
              .collect(joining(", "));
      members.append(
          "void call%s(MX mx, NDArray a) { mx.%s.%s(%s); }\n"
              .formatted(count++, method.getValue(), method.getKey().getName(), arguments));
    }

    assertThat(count).isGreaterThan(2 * 659);
    assertCompiles(members);
  }

  /** The calls' arguments have the right Java types, and make no other sense. */
  private static void assertCompiles(CharSequence members) {
    String unchecked = "@SuppressWarnings(\"typedmx\") class Unchecked {\n" + members + "}";
    assertThat(UserCode.compile("Calls", "", unchecked)).succeeded();
  }

  /** As plain a value as a user would write, so that overloads that cannot be told apart show. */
  private static String literal(Parameter parameter) {
    Class<?> type = parameter.getType();
    return switch (type.getSimpleName()) {
      case "NDArray" -> "a";
      case "List" -> "List.of()";
      case "Consumer" -> "o -> {}";
      case "int", "long" -> "1";
      case "double" -> "0.5";
      case "boolean" -> "true";
      default -> "(" + type.getCanonicalName() + ") null";
    };
  }

  @Test
  void aLambdaOfOptionsComesLastAndCanBeLeftOut() throws ClassNotFoundException {
    Map<Method, String> methods = methods();
    StringBuilder members = new StringBuilder();
    for (Method method : methods.keySet()) {
      if (optionsOf(method).isPresent()) {
        Class<?>[] types = method.getParameterTypes();
        assertWithMessage("%s", method).that(types[types.length - 1]).isEqualTo(Consumer.class);

        String arguments =
            Stream.of(method.getParameters())
                .limit(types.length - 1L)
                .map(CallSiteRulesTest::literal)
                .collect(joining(", "));
        members.append(
            "%s call%s(MX mx, NDArray a) { %s mx.%s.%s(%s); }\n"
                .formatted(
                    method.getGenericReturnType().getTypeName(),
                    members.length(),
                    method.getReturnType() == void.class ? "" : "return",
                    methods.get(method),
                    method.getName(),
                    arguments));
      }
    }

    assertCompiles(members);
  }

  @Test
  void noArgumentIsAnObjectOrAFloatAndOnlyRealTextIsAString() throws ClassNotFoundException {
    Set<Map.Entry<String, Class<?>>> arguments = arguments();

    assertThat(arguments.stream().map(Map.Entry::getValue).toList())
        .containsNoneOf(Object.class, Object[].class, float.class, float[].class);
    assertThat(
            arguments.stream()
                .filter(a -> a.getValue() == String.class)
                .map(Map.Entry::getKey)
                .toList())
        .containsExactly("subscripts", "msg", "key");
  }

  @Test
  void noBookkeepingShows() throws ClassNotFoundException {
    assertThat(
            arguments().stream()
                .map(Map.Entry::getKey)
                .filter(BOOKKEEPING.asMatchPredicate())
                .distinct()
                .toList())
        .isEmpty();
  }

  @Test
  void severalOutputsHaveMeaningfulNames() throws ClassNotFoundException {
    List<String> parts =
        methods().keySet().stream()
            .map(Method::getReturnType)
            .filter(Class::isRecord)
            .flatMap(type -> Stream.of(type.getRecordComponents()))
            .map(RecordComponent::getName)
            .toList();

    assertThat(parts).containsAtLeast("mean", "cell", "indices");
    assertThat(parts.stream().filter(name -> name.matches("out(put)?\\d+")).toList()).isEmpty();
  }

  @Test
  @OnlyOn(line = "2.0", because = "The list is of 2.0's functions")
  void everyFunctionOfPythonsNpxIsThere() throws IOException {
    List<String> names = Files.readAllLines(Path.of("src/test/resources/npx-functions.txt"));
    // Java's own if and for stand in for the three that take a subgraph.
    List<String> wanted =
        names.stream()
            .filter(n -> !n.matches("cond|foreach|while_loop"))
            .map(JavaNames::member)
            .toList();

    assertThat(names).hasSize(100);
    assertThat(ownMethods(Npx.class).map(Method::getName).toList())
        .containsAtLeastElementsIn(wanted);
  }
}
