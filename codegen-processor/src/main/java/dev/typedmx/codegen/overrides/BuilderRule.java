package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.JavaType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * What overrides say about a builder.
 *
 * <p>A dataset, batchify function or data iterator gets a builder if an entry gives it a {@code
 * builder}. The method in its namespace takes the required arguments, each option is a setter, and
 * {@code build()} calls a hand-written static method, the factory. That receives the {@code Scope},
 * the required values, and then the options in native order.
 *
 * <pre>{@code
 * {
 *   "names": ["IndexedDataset"], "namespace": "datasets", "name": "indexed",
 *   "why": "The library takes the dataset's address.",
 *   "arguments": {"base": {"type": "my.Dataset<T>"}},
 *   "builder": {"factory": "my.Selections.of", "result": "my.Dataset<T>", "variables": {"T": "dev.typedmx.Item"}}
 * }
 * }</pre>
 *
 * <ul>
 *   <li>{@code factory}: A qualified class name and a static method.
 *   <li>{@code result}: What it returns.
 *   <li>{@code variables}: Type variables, of one letter each, and their bounds.
 *   <li>{@code readsFiles}: {@code build()} throws {@code IOException}.
 *   <li>{@code adds}: Parameters that only the factory knows, each with a type string such as
 *       {@code long, optional, default=0}.
 *   <li>{@code typed}: The options that the factory receives as Java values, in this order. It
 *       receives the other parameters last, in a {@code Map<String, String>}, as text for the
 *       library.
 * </ul>
 *
 * <p>Here the entry's {@code "type"} names the builder's class, and an argument's {@code "type"}
 * may also be a qualified Java type. Such an option may share its name with one of another type,
 * and a list of strings also gets a setter that takes them one by one. An option that is not set
 * reaches the factory as its default if that is a boolean, a number or an enum's constant, and
 * otherwise as {@code null}.
 *
 * @param factory null if the entry has a fault, which is reported
 * @param adds parameters that only the factory knows, each with a type string in the native style
 * @param typed the options that the factory receives as Java values; null for all
 */
public record BuilderRule(
    String where,
    Builder.@Nullable Factory factory,
    Map<String, String> adds,
    @Nullable List<String> typed) {

  private static final String TYPE = "a qualified Java type, such as java.util.List<T>";
  private static final String METHOD = "a qualified class name, a dot, and a static method's name";

  static BuilderRule read(Json json) {
    json.isObject();
    BuilderRule rule =
        new BuilderRule(
            json.where(),
            factory(json),
            json.optional("adds").map(Json::stringFields).orElse(Map.of()),
            json.strings("typed").orElse(null));
    json.refuseOtherFields();
    return rule;
  }

  private static Builder.@Nullable Factory factory(Json json) {
    Optional<String> method = json.required("factory", METHOD).flatMap(BuilderRule::method);
    Optional<JavaType> result = json.required("result", TYPE).flatMap(BuilderRule::type);
    Map<String, JavaType> variables = new LinkedHashMap<>();
    json.optional("variables")
        .map(Json::fields)
        .orElse(Map.of())
        .forEach(
            (name, bound) -> {
              if (JavaTypes.isVariable(name)) {
                type(bound).ifPresent(type -> variables.put(name, type));
              } else {
                bound.expected("one capital letter as the name of a type variable");
              }
            });
    boolean readsFiles = json.bool("readsFiles").orElse(false);
    if (method.isEmpty() || result.isEmpty()) {
      return null;
    }
    int dot = method.get().lastIndexOf('.');
    return new Builder.Factory(
        method.get().substring(0, dot),
        method.get().substring(dot + 1),
        result.get(),
        Collections.unmodifiableMap(variables),
        readsFiles);
  }

  private static Optional<String> method(Json json) {
    Optional<String> name = json.string();
    if (name.isPresent() && !isMethod(name.get())) {
      json.expected(METHOD);
      return Optional.empty();
    }
    return name;
  }

  private static boolean isMethod(String name) {
    return SourceVersion.isName(name)
        && JavaTypes.parse(name.substring(0, Math.max(0, name.lastIndexOf('.')))).isPresent();
  }

  private static Optional<JavaType> type(Json json) {
    Optional<String> text = json.string();
    Optional<JavaType> type = text.flatMap(JavaTypes::parse);
    if (text.isPresent() && type.isEmpty()) {
      json.expected(TYPE);
    }
    return type;
  }
}
