package dev.typedmx.codegen.shaping;

import dev.typedmx.codegen.expressions.Definition;
import dev.typedmx.codegen.overrides.GuardEntry;
import dev.typedmx.codegen.overrides.ShapeEntry;
import dev.typedmx.codegen.overrides.ShapeEntry.Aspect;
import dev.typedmx.codegen.overrides.ShapeEntry.Written;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the entries say of one subject. Needs add up; of all else, the last word holds. */
final class RuleDraft {
  /** A need, and the aspects that it may be about. */
  record Need(GuardEntry.Rule rule, Set<Aspect> allowed) {}

  private static final Pattern EARLIER = Pattern.compile("\\bearlier\\b");

  final Set<Aspect> inherited = EnumSet.noneOf(Aspect.class);
  final Map<String, Map.Entry<String, Written>> definitions = new HashMap<>();
  final List<Need> needs = new ArrayList<>();
  final List<ShapeEntry> used = new ArrayList<>();
  List<Written> shapes = List.of();
  List<Written> dtypes = List.of();
  List<Written> results = List.of();
  String reason = "No entry gives it a shape or a dtype.";

  RuleDraft(Subject subject, List<ShapeEntry> entries) {
    Set<Aspect> all = EnumSet.allOf(Aspect.class);
    List<Boolean> named = entries.stream().map(subject::isNamedBy).toList();
    for (int i = 0; i < entries.size(); i++) {
      inherited.addAll(
          subject.body().isEmpty() ? all : named.get(i) ? entries.get(i).inherits() : Set.of());
    }
    for (int i = 0; i < entries.size(); i++) {
      if (named.get(i)) {
        add(entries.get(i), all);
      } else if (!inherited.isEmpty() && subject.hasOperatorOf(entries.get(i))) {
        add(entries.get(i), inherited);
      }
    }
  }

  private void add(ShapeEntry entry, Set<Aspect> aspects) {
    used.add(entry);
    if (entry.unknown()) {
      reason = entry.why();
      needs.clear();
      shapes = List.of();
      dtypes = List.of();
      results = List.of();
    }
    for (Map.Entry<String, Written> definition : entry.definitions().entrySet()) {
      definitions.put(Definition.nameOf(definition.getKey()), definition);
    }
    entry.needs().forEach(need -> needs.add(new Need(need, aspects)));
    if (aspects.contains(Aspect.SHAPE)) {
      shapes = revised(shapes, entry.shapes());
      results = entry.results().isEmpty() ? results : entry.results();
    }
    if (aspects.contains(Aspect.DTYPE)) {
      dtypes = revised(dtypes, entry.dtypes());
    }
  }

  /** In a later entry's text, one word stands for what was said of the first result until then. */
  private static List<Written> revised(List<Written> earlier, List<Written> later) {
    String said =
        Matcher.quoteReplacement(earlier.isEmpty() ? "unknown" : "(" + earlier.get(0).text() + ")");
    return later.isEmpty()
        ? earlier
        : later.stream()
            .map(part -> new Written(part.where(), EARLIER.matcher(part.text()).replaceAll(said)))
            .toList();
  }
}
