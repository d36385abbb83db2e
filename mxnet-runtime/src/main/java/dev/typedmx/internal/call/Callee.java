package dev.typedmx.internal.call;

import dev.typedmx.internal.packed.PackedRoute;
import dev.typedmx.spi.Trait;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code Invocation} must know of the operator or the graph that it runs.
 *
 * @param name an operator's native name, or what errors call a graph
 * @param writes tells which inputs it overwrites
 * @param weights tells which inputs it may leave in a blocked layout
 * @param unsound whether the library's gradient of this call is wrong
 * @param packed a cheaper way to queue it, if there is one
 */
public record Callee(
    String name,
    IntPredicate writes,
    IntPredicate weights,
    Set<Trait> traits,
    boolean unsound,
    @Nullable PackedRoute packed) {

  /** One that leaves its inputs as they are, and has no traits. */
  public static Callee named(String name) {
    return new Callee(name, position -> false, position -> false, Set.of(), false, null);
  }

  public Callee writing(IntPredicate inputs) {
    return new Callee(name, inputs, weights, traits, unsound, packed);
  }

  public Callee having(Set<Trait> all) {
    boolean blocks = all.contains(Trait.BLOCKS_WEIGHT);
    return new Callee(name, writes, position -> blocks && position == 1, all, unsound, packed);
  }

  /** A copy that a backward pass refuses. */
  public Callee withoutGradient() {
    return new Callee(name, writes, weights, traits, true, packed);
  }

  public Callee through(PackedRoute route) {
    return new Callee(name, writes, weights, traits, unsound, route);
  }

  public Callee weighing(IntPredicate inputs) {
    return new Callee(name, writes, inputs, traits, unsound, packed);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
