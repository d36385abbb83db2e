package dev.typedmx.codegen.checker.facts;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.OptionsRef;
import dev.typedmx.codegen.checker.facts.Fact.ScopeRef;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.facts.Fact.Unbuilt;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the facts that hold others, and says what is left of one when it is kept. */
public final class Containers {
  private Containers() {}

  /** Those of a list, a record or a Java array; null if they are not known. */
  public static @Nullable List<Fact> entries(Fact container) {
    return container instanceof Sequence sequence
        ? sequence.parts()
        : container instanceof JavaArray array ? array.entries() : null;
  }

  public static Fact entry(Fact container, Fact index) {
    List<Fact> entries = entries(container);
    if (entries != null && index instanceof Int at && at.size().isConstant()) {
      long place = at.size().constant();
      return place >= 0 && place < entries.size() ? shared(entries.get((int) place)) : UNKNOWN;
    }
    return anyEntry(container);
  }

  public static Fact anyEntry(Fact container) {
    if (container instanceof Each each) {
      return each.element().mapArrays(array -> array.with(array.lifetime().shared()));
    }
    List<Fact> entries = entries(container);
    return entries == null || entries.isEmpty()
        ? new Unknown(container.sites(), container.isMeasured())
        : shared(entries.stream().reduce(Mark.UNSET, Joins::join));
  }

  /** What stays true of a value that other code can reach, and change. */
  public static Fact shared(Fact fact) {
    if (fact instanceof JavaArray array && array.entries() != null) {
      return array.sites().isEmpty()
          ? new JavaArray(array.length(), null)
          : new Unknown(array.sites(), false);
    }
    return fact instanceof Unbuilt builder ? new Unbuilt(builder.start(), null) : fact;
  }

  /** What stays true of a value at another time, and in another method: its types. */
  public static Fact detached(Fact fact) {
    return fact.map(
        part -> {
          if (part instanceof ArrayFact array) {
            return array.with(Lifetime.UNTRACKED);
          }
          boolean local =
              part instanceof ScopeRef
                  || part instanceof OptionsRef
                  || part instanceof Unbuilt
                  || part instanceof Unknown;
          return local ? UNKNOWN : part;
        });
  }
}
