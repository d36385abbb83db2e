package dev.typedmx.codegen.naming;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.CoverageRow;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.resolve.BuilderDraft;
import dev.typedmx.codegen.resolve.Draft;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Names builders, and the methods that start them. */
final class Builders {
  private Builders() {}

  static Builder name(BuilderDraft draft, NameClaims types) {
    Draft start = draft.start();
    String words = start.name() + "_" + start.suffix();
    String stem = start.namespace().typePrefix() + JavaNames.type(words);
    String type = requireNonNullElse(start.type(), stem + "Builder");
    types.claimType(start.where(), type, "the builder of " + start.nativeName());
    Signature given = start.signature();
    Method method =
        new Method(
            start.namespace().path(),
            JavaNames.member(words),
            List.of(start.nativeName()),
            start.pythonName(),
            start.operator().convention(),
            start.operator().name(),
            "",
            new Signature(
                given.required(),
                given.options(),
                given.presets(),
                new Result.Nothing(),
                null,
                false,
                null,
                List.of(),
                null),
            type,
            start.documentation());
    return new Builder(
        start.operator().registry().field(),
        type,
        method,
        draft.factory(),
        draft.typed(),
        draft.initial(),
        draft.sendsText());
  }

  static List<CoverageRow> coverage(List<Builder> builders) {
    record Entry(String registry, String name) {}
    Map<Entry, Set<String>> routes = new LinkedHashMap<>();
    for (Builder builder : builders) {
      Entry entry = new Entry(builder.registry(), builder.method().operator());
      routes.computeIfAbsent(entry, e -> new TreeSet<>()).add(builder.method().route());
    }
    return routes.entrySet().stream()
        .map(
            row -> {
              Entry entry = row.getKey();
              return new CoverageRow(
                  entry.registry(), entry.name(), entry.name(), List.copyOf(row.getValue()), "");
            })
        .toList();
  }
}
