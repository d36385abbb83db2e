package dev.typedmx.codegen.naming;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.resolve.Draft;
import dev.typedmx.codegen.resolve.Resolution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The drafts that come to the same Java method, as those of {@code Concat} and {@code concat} do.
 */
final class Merged {
  private record Key(String namespace, String name, String operator, Signature signature) {}

  private final List<Draft> drafts = new ArrayList<>();

  /**
   * All methods, in the order in which they have the right to name a type: an operator's own name
   * before its aliases, then by namespace, then by name.
   */
  static List<Merged> of(Resolution resolution) {
    Map<Key, Merged> merged = new LinkedHashMap<>();
    resolution.drafts().stream()
        .sorted(
            Comparator.comparing((Draft d) -> !d.nativeName().equals(d.operator().name()))
                .thenComparing(d -> resolution.namespaces().indexOf(d.namespace()))
                .thenComparing(Merged::javaName))
        .forEach(
            d -> {
              Key key =
                  new Key(d.namespace().path(), javaName(d), d.operator().name(), d.signature());
              merged.computeIfAbsent(key, k -> new Merged()).drafts.add(d);
            });
    return List.copyOf(merged.values());
  }

  Draft first() {
    return drafts.get(0);
  }

  /** How the names of its types start. */
  String typeStem() {
    Draft draft = first();
    return draft.namespace().typePrefix() + JavaNames.type(draft.name() + "_" + draft.suffix());
  }

  Method toMethod(String constant, @Nullable String optionsType) {
    // The method is deprecated only if all of its names are.
    Draft current =
        drafts.stream()
            .filter(d -> d.documentation().deprecation() == null)
            .findFirst()
            .orElse(first());

    return new Method(
        current.namespace().path(),
        javaName(current),
        current.signature().body() != null
            ? List.of()
            : drafts.stream().map(Draft::nativeName).distinct().toList(),
        current.pythonName(),
        current.operator().convention(),
        current.operator().name(),
        constant,
        withNamedResult(current.signature()),
        optionsType,
        current.documentation());
  }

  private Signature withNamedResult(Signature signature) {
    if (!(signature.result() instanceof Result.Parts parts)) {
      return signature;
    }
    Result named =
        new Result.Parts(
            requireNonNullElse(parts.record(), typeStem() + "Result"),
            parts.parts().stream()
                .map(part -> new Result.Part(JavaNames.member(part.name()), part.description()))
                .toList());
    return new Signature(
        signature.required(),
        signature.options(),
        signature.presets(),
        named,
        signature.into(),
        signature.offersOut(),
        signature.through(),
        signature.wrappers(),
        signature.body());
  }

  private static String javaName(Draft draft) {
    return JavaNames.member(draft.name() + "_" + draft.suffix());
  }
}
