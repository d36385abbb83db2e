package dev.typedmx.internal;

import dev.typedmx.spi.Trait;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * What an {@link Invocation} must know of the operator or the graph that it runs.
 *
 * @param name an operator's native name, or what errors call a graph
 * @param writes tells which inputs it overwrites
 * @param weights tells which inputs it may leave in a blocked layout
 * @param traits those of its kernel
 * @param unsound whether the library's gradient of this call is wrong
 */
public record Callee(
    String name, IntPredicate writes, IntPredicate weights, Set<Trait> traits, boolean unsound) {

  /**
   * {@return one that leaves its inputs as they are, and has no traits}
   *
   * @param name its name
   */
  public static Callee named(String name) {
    return new Callee(name, position -> false, position -> false, Set.of(), false);
  }

  /**
   * {@return a copy that overwrites these inputs}
   *
   * @param inputs tells which
   */
  public Callee writing(IntPredicate inputs) {
    return new Callee(name, inputs, weights, traits, unsound);
  }

  /**
   * {@return a copy with these traits}
   *
   * @param all all that it has
   */
  public Callee having(Set<Trait> all) {
    boolean blocks = all.contains(Trait.BLOCKS_WEIGHT);
    return new Callee(name, writes, position -> blocks && position == 1, all, unsound);
  }

  /** {@return a copy that a backward pass refuses} */
  public Callee withoutGradient() {
    return new Callee(name, writes, weights, traits, true);
  }

  Callee weighing(IntPredicate inputs) {
    return new Callee(name, writes, inputs, traits, unsound);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
