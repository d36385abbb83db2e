package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which names of a registry a rule is about. All the parts that are given must agree.
 *
 * <p>The fields that select:
 *
 * <ul>
 *   <li>{@code operators}: Every name of the operators whose own name matches.
 *   <li>{@code names}: Single names, which may be aliases.
 *   <li>{@code having}: Operators that declare this argument.
 *   <li>{@code except}: Takes away names, or whole operators.
 * </ul>
 *
 * <p>In a pattern, {@code *} is any text and one {@code {a,b}} is a choice of words.
 *
 * @param operators select every name of an entry, by the entry's own name
 * @param names select single names, which may be aliases
 * @param having selects the entries that declare this argument
 */
public record Selector(
    Registry registry,
    List<Glob> operators,
    List<Glob> names,
    List<Glob> except,
    @Nullable String having) {

  /** If the name is selected, the text that the {@code *} of its pattern stands for. */
  public Optional<String> select(Declaration entry, String name) {
    if (entry.registry() != registry
        || (having != null && !entry.declares(having))
        || first(except, name).or(() -> first(except, entry.name())).isPresent()) {
      return Optional.empty();
    }
    Optional<String> byOperator =
        operators.isEmpty() ? Optional.of(name) : first(operators, entry.name());
    return names.isEmpty() || byOperator.isEmpty() ? byOperator : first(names, name);
  }

  /** This selector, less some names. */
  public Selector sparing(List<String> spared) {
    Stream<Glob> more = spared.stream().map(name -> new Glob(name, null));
    return new Selector(
        registry, operators, names, Stream.concat(except.stream(), more).toList(), having);
  }

  private static Optional<String> first(List<Glob> globs, String name) {
    for (Glob glob : globs) {
      Optional<String> match = glob.match(name);
      if (match.isPresent()) {
        return match;
      }
    }
    return Optional.empty();
  }
}
