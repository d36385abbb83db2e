package dev.typedmx.codegen.catalog;

import static java.util.Objects.requireNonNull;

import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.overrides.Glob;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Chooses among the methods that do the same. Methods go by the names that entries use. */
final class Preferences {
  private final Map<String, Method> methods;
  private final Map<String, String> topics;
  private final Map<String, String> instead;
  private final Map<String, Integer> ranks = new HashMap<>();

  Preferences(
      Map<String, Method> methods,
      Map<String, String> topics,
      List<Glob> order,
      Map<String, String> instead) {
    this.methods = methods;
    this.topics = topics;
    this.instead = instead;
    // The longest pattern is meant, so that "nd.*" leaves "nd.sparse.*" its own place.
    for (String name : methods.keySet()) {
      ranks.put(
          name,
          IntStream.range(0, order.size())
              .filter(i -> order.get(i).match(name).isPresent())
              .boxed()
              .max(Comparator.comparing(i -> order.get(i).text().length()))
              .orElse(order.size()));
    }
  }

  int rank(String name) {
    return requireNonNull(ranks.get(name));
  }

  /** The end of the chain of better methods, which stops before it would come round. */
  Optional<Method> inPlaceOf(String name) {
    Set<String> seen = new HashSet<>(Set.of(name));
    String best = name;
    for (String next = better(name); seen.add(next); next = better(next)) {
      best = next;
    }
    return best.equals(name) ? Optional.empty() : Optional.ofNullable(methods.get(best));
  }

  /** The one that an entry names, or else the first that is like it; itself if there is none. */
  private String better(String name) {
    String named = instead.get(name);
    if (named != null && methods.containsKey(named)) {
      return named;
    }
    return methods.keySet().stream()
        .filter(other -> rank(other) < rank(name) && areAlike(name, other))
        .min(Comparator.comparing(this::rank))
        .orElse(name);
  }

  /** One name within a topic, or one operator under a name with and without a prefix. */
  private boolean areAlike(String name, String otherName) {
    String topic = topics.get(name);
    if (topic == null || !topic.equals(topics.get(otherName))) {
      return false;
    }
    Method method = requireNonNull(methods.get(name));
    Method other = requireNonNull(methods.get(otherName));
    String ours = method.name().toLowerCase(Locale.ROOT);
    String theirs = other.name().toLowerCase(Locale.ROOT);
    return other.documentation().deprecation() == null
        && (ours.equals(theirs)
            || (method.operator().equals(other.operator())
                && (ours.endsWith(theirs) || theirs.endsWith(ours))));
  }
}
