package dev.typedmx.codegen.naming;

import static java.util.Objects.requireNonNull;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Body;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.OptionsClass;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.resolve.Draft;
import dev.typedmx.codegen.spec.Convention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each operator an options class, which its aliases share. An alias that overrides give other
 * options has another class; methods with nothing but {@code out} share one. Torch functions have
 * the runtime's.
 */
final class OptionsClasses {
  /** What a class is made of, apart from {@code out}. */
  private record Content(
      Convention convention,
      List<Argument> options,
      List<ValueType.Choice> enums,
      Map<String, String> defaults) {
    static final Content NONE = new Content(Convention.OPERATOR, List.of(), List.of(), Map.of());

    static Content of(Convention convention, Signature signature, List<ValueType.Choice> enums) {
      Body body = signature.body();
      Map<String, String> defaults = new HashMap<>(body == null ? Map.of() : body.literals());
      defaults.keySet().retainAll(signature.options().stream().map(Argument::key).toList());
      return new Content(convention, signature.options(), enums, defaults);
    }

    boolean isEmpty() {
      return options.isEmpty() && enums.isEmpty();
    }
  }

  private record Group(String operator, Content content) {}

  private record Named(String type, Content content) {}

  private final String sharedType;
  private final Map<Merged, Named> assigned = new LinkedHashMap<>();

  OptionsClasses(String sharedType, List<Merged> methods) {
    this.sharedType = sharedType;
    Map<Group, List<Merged>> groups = new LinkedHashMap<>();
    for (Merged method : methods) {
      Signature signature = method.first().signature();
      Convention convention = method.first().operator().convention();
      Content content = Content.of(convention, signature, enums(method, methods));
      if (convention == Convention.TORCH) {
        continue;
      }
      if (convention != Convention.LEGACY
          && content.isEmpty()
          && signature.offersOut()
          && signature.result() instanceof Result.Array) {
        assigned.put(method, new Named(sharedType, Content.NONE));
      } else if (!content.isEmpty() || signature.offersOut()) {
        Group group = new Group(method.first().operator().name(), content);
        groups.computeIfAbsent(group, g -> new ArrayList<>()).add(method);
      }
    }
    groups.forEach(
        (group, members) -> {
          String type =
              members.stream()
                  .flatMap(member -> Stream.ofNullable(member.first().type()))
                  .findFirst()
                  .orElse(members.get(0).typeStem() + "Options");
          members.forEach(member -> assigned.put(member, new Named(type, group.content())));
        });
  }

  /** The overloads of a composite share a class, though only some take an enum by position. */
  private static List<ValueType.Choice> enums(Merged method, List<Merged> methods) {
    Draft draft = method.first();
    if (draft.signature().body() == null) {
      return draft.signature().choices();
    }
    return methods.stream()
        .map(Merged::first)
        .filter(other -> other.operator().name().equals(draft.operator().name()))
        .filter(other -> Objects.equals(other.type(), draft.type()))
        .flatMap(other -> other.signature().choices().stream())
        .distinct()
        .toList();
  }

  @Nullable String typeOf(Merged method) {
    Named named = assigned.get(method);
    return named == null ? null : named.type();
  }

  /** The classes. Operators whose classes come out with one name and one content share it. */
  List<OptionsClass> classes(Map<Merged, Method> methods, NameClaims types) {
    Map<Named, List<Method>> users = new LinkedHashMap<>();
    assigned.forEach(
        (merged, named) -> {
          Method method = requireNonNull(methods.get(merged));
          if (!users.containsKey(named)) {
            types.claimType(merged.first().where(), named.type(), "options of " + method.route());
          }
          users.computeIfAbsent(named, n -> new ArrayList<>()).add(method);
        });
    List<OptionsClass> classes = new ArrayList<>();
    users.forEach(
        (named, by) ->
            classes.add(
                new OptionsClass(
                    named.type(),
                    named.content().convention(),
                    named.content().options(),
                    named.content().enums(),
                    offersOut(by, true),
                    offersOut(by, false),
                    by.stream().anyMatch(m -> m.convention() == Convention.COMPOSITE),
                    named.type().equals(sharedType) ? List.of() : List.copyOf(by))));
    return List.copyOf(classes);
  }

  private static boolean offersOut(List<Method> methods, boolean single) {
    return methods.stream()
        .map(Method::signature)
        .anyMatch(s -> s.offersOut() && s.result() instanceof Result.Array == single);
  }
}
