package dev.typedmx.codegen.checker.facts;

import com.sun.source.tree.Tree;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a Java value. Its static type tells the rest: a {@link Sequence} may be a list
 * or a record, and a {@link ScopeRef} a scope or one of its namespaces.
 *
 * <p>The commonest facts write out their {@code equals}, since linking a record's own would slow
 * each cold javac.
 */
public sealed interface Fact {

  /** The facts inside this one. */
  default List<Fact> parts() {
    return List.of();
  }

  /** The same with other {@link #parts}. */
  default Fact withParts(List<Fact> parts) {
    return this;
  }

  /** Where the arrays that it may hold were made. */
  default Bits sites() {
    Bits sites = Bits.NONE;
    for (Fact part : parts()) {
      sites = sites.or(part.sites());
    }
    return sites;
  }

  default boolean isMeasured() {
    return this instanceof Unknown unknown && unknown.measured;
  }

  /** Changes this fact and all those inside it, innermost first. */
  default Fact map(UnaryOperator<Fact> change) {
    List<Fact> changed = new ArrayList<>();
    for (Fact part : parts()) {
      changed.add(part.map(change));
    }
    return change.apply(changed.isEmpty() ? this : withParts(changed));
  }

  default Fact mapArrays(UnaryOperator<ArrayFact> change) {
    return map(fact -> fact instanceof ArrayFact array ? change.apply(array) : fact);
  }

  /** The arrays that it surely holds. */
  default List<ArrayFact> arrays() {
    List<ArrayFact> arrays = new ArrayList<>();
    if (this instanceof ArrayFact array) {
      arrays.add(array);
    }
    for (Fact part : parts()) {
      arrays.addAll(part.arrays());
    }
    return arrays;
  }

  /**
   * Any value.
   *
   * @param measured whether code that is not followed made it from what is known, such as a shape.
   *     A branch on it may then rule out what the checker would object to.
   */
  record Unknown(@Override Bits sites, boolean measured) implements Fact {
    public static final Unknown UNKNOWN = new Unknown(Bits.NONE, false);

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Unknown that && sites.equals(that.sites) && measured == that.measured;
    }

    @Override
    public int hashCode() {
      return sites.hashCode();
    }
  }

  /** What a variable has before it has a value. */
  enum Mark implements Fact {
    UNSET,
    NULL
  }

  /** A whole number or a char. It may be made of the names of extents. */
  record Int(Size size) implements Fact {
    public static Int of(long number) {
      return new Int(Size.of(number));
    }

    public static Fact of(Value value) {
      return value instanceof Size size ? new Int(size) : Unknown.UNKNOWN;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && size.equals(that.size);
    }

    @Override
    public int hashCode() {
      return size.hashCode();
    }
  }

  /** A float or a double. */
  record Decimal(double value) implements Fact {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Decimal that && Double.compare(value, that.value) == 0;
    }

    @Override
    public int hashCode() {
      return Double.hashCode(value);
    }
  }

  /** A boolean. */
  record Bool(boolean value) implements Fact {}

  /** A string. */
  record Str(String value) implements Fact {}

  /** A constant of an enum. */
  record Constant(String name) implements Fact {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Constant that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  /** A {@code Shape}. */
  record Extents(Items items) implements Fact {}

  /** An {@code NDArray}, or null in its place. */
  record ArrayFact(Array type, @Nullable Origin origin, Lifetime lifetime) implements Fact {
    public ArrayFact with(Lifetime changed) {
      return new ArrayFact(type, origin, changed);
    }

    public ArrayFact with(Array changed) {
      return new ArrayFact(changed, origin, lifetime);
    }

    @Override
    public Bits sites() {
      return lifetime.sites();
    }
  }

  /** A scope, or a namespace of its operators. */
  record ScopeRef(Life life) implements Fact {}

  /** A list that cannot change, or the components of a record. */
  record Sequence(@Override List<Fact> parts) implements Fact {
    @Override
    public Fact withParts(List<Fact> changed) {
      return new Sequence(changed);
    }
  }

  /** A list, map, dataset or loader of any length, whose every element is alike. */
  record Each(Fact element) implements Fact {
    @Override
    public List<Fact> parts() {
      return List.of(element);
    }

    @Override
    public Fact withParts(List<Fact> changed) {
      return new Each(changed.get(0));
    }
  }

  /**
   * A Java array.
   *
   * @param entries null unless they are known, and nothing can change them
   */
  record JavaArray(Fact length, @Nullable List<Fact> entries) implements Fact {
    public static JavaArray of(List<Fact> entries) {
      return new JavaArray(Int.of(entries.size()), List.copyOf(entries));
    }

    @Override
    public List<Fact> parts() {
      return entries == null ? List.of() : entries;
    }

    @Override
    public Fact withParts(List<Fact> changed) {
      return new JavaArray(length, changed);
    }
  }

  /**
   * An immutable object, such as an index or a batchify function.
   *
   * @param maker the name of the method that made it of its parts
   */
  record Made(String maker, @Override List<Fact> parts) implements Fact {
    @Override
    public Fact withParts(List<Fact> changed) {
      return new Made(maker, changed);
    }
  }

  /**
   * A layer of the training kit.
   *
   * @param origin the call that made it
   * @param parts its dtype, its options, and then that call's arguments
   */
  record LayerFact(Origin origin, @Override List<Fact> parts) implements Fact {
    public Fact dtype() {
      return parts.get(0);
    }

    public Fact options() {
      return parts.get(1);
    }

    public Fact argument(int place) {
      return place + 2 < parts.size() ? parts.get(place + 2) : Unknown.UNKNOWN;
    }

    @Override
    public Fact withParts(List<Fact> changed) {
      return new LayerFact(origin, changed);
    }
  }

  /**
   * A builder of a dataset, a loader or a batchify function.
   *
   * @param settings null once a variable has it, through which it may be changed
   */
  record Unbuilt(Made start, @Nullable Map<String, Fact> settings) implements Fact {}

  /**
   * The parameter of a lambda of options.
   *
   * @param lambda the key under which its {@link Setters} are kept
   * @param depth that of the lambda's own body
   */
  record OptionsRef(Tree lambda, @Override Bits sites, int depth) implements Fact {}

  /** One call of a setter. */
  record Setter(ExecutableElement method, @Override List<Fact> parts) implements Fact {
    @Override
    public Fact withParts(List<Fact> changed) {
      return new Setter(method, changed);
    }
  }

  /**
   * What a lambda of options does.
   *
   * @param calls in order, by name: a {@link Setter}, or {@link Unknown} if it may not be called
   */
  record Setters(Map<String, Fact> calls) implements Fact {
    @Override
    public List<Fact> parts() {
      return List.copyOf(calls.values());
    }

    @Override
    public Fact withParts(List<Fact> changed) {
      Map<String, Fact> copy = new LinkedHashMap<>();
      calls.keySet().forEach(name -> copy.put(name, changed.get(copy.size())));
      return new Setters(copy);
    }
  }

  /** A lambda or a method reference, while it is the argument of a call. */
  record Lambda(Function<List<Fact>, Fact> function) implements Fact {}
}
