package dev.typedmx.internal.api.help;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes an entry for a terminal: its signatures, and beneath them what else is known. */
final class EntryText {
  private static final int WIDTH = 96;
  private static final String LAMBDA = "o -> ...";

  private EntryText() {}

  static String of(HelpEntry entry) {
    List<Method> overloads = entry.overloads();
    List<String> lists = overloads.stream().map(EntryText::parameters).toList();
    StringBuilder out = new StringBuilder();
    overloads.stream()
        .filter(method -> !lists.contains(withLambda(parameters(method))))
        .map(
            method ->
                "%s %s(%s)\n"
                    .formatted(
                        simple(method.getGenericReturnType()),
                        entry.route(),
                        optional(parameters(method), lists)))
        .distinct()
        .sorted(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()))
        .forEach(out::append);
    return out
        + indented("", entry.summary())
        + indented("For new code, prefer ", entry.preferred())
        + indented("Options: ", options(overloads))
        + indented("Native: ", String.join(", ", entry.nativeNames()))
        + indented("Python: ", entry.python());
  }

  private static String withLambda(String parameters) {
    return parameters.isEmpty() ? LAMBDA : parameters + ", " + LAMBDA;
  }

  /** Two overloads that differ only in the lambda are one line, with the lambda in brackets. */
  private static String optional(String parameters, List<String> all) {
    return all.stream()
        .filter(shorter -> withLambda(shorter).equals(parameters))
        .findFirst()
        .map(shorter -> shorter + "[" + parameters.substring(shorter.length()) + "]")
        .orElse(parameters);
  }

  private static String parameters(Method method) {
    return Stream.of(method.getParameters()).map(EntryText::parameter).collect(joining(", "));
  }

  private static String parameter(Parameter parameter) {
    String type = simple(parameter.getParameterizedType());
    return optionsClass(parameter).isPresent()
        ? LAMBDA
        : (parameter.isVarArgs() ? type.replaceFirst("\\[]$", "...") : type)
            + " "
            + parameter.getName();
  }

  private static Optional<Class<?>> optionsClass(Parameter parameter) {
    return parameter.getParameterizedType() instanceof ParameterizedType lambda
            && lambda.getRawType() == Consumer.class
            && lambda.getActualTypeArguments()[0] instanceof Class<?> options
            && options.getName().endsWith("Options")
        ? Optional.of(options)
        : Optional.empty();
  }

  /** The setters of the lambda's argument, or of the builder that is returned. */
  private static String options(List<Method> overloads) {
    Stream<Class<?>> lambdas =
        overloads.stream()
            .flatMap(method -> Stream.of(method.getParameters()))
            .flatMap(parameter -> optionsClass(parameter).stream());
    Stream<Class<?>> builders =
        overloads.stream()
            .<Class<?>>map(Method::getReturnType)
            .filter(type -> type.getName().endsWith("Builder"));
    return Stream.concat(lambdas, builders)
        .flatMap(type -> Stream.of(type.getMethods()).filter(m -> m.getReturnType() == type))
        .map(Method::getName)
        .distinct()
        .sorted()
        .collect(joining(", "));
  }

  private static String simple(Type type) {
    return type.getTypeName().replaceAll("\\b[a-z][a-z.]*\\.(?=[A-Z])", "").replace('$', '.');
  }

  /** Lines of a limited width, or nothing for no text. */
  static String indented(String label, String text) {
    return text.isEmpty()
        ? ""
        : (label + text).replaceAll("(\\S.{0," + WIDTH + "}|\\S+)(?: +|$)", "    $1\n");
  }
}
