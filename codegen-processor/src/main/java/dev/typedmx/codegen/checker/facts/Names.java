package dev.typedmx.codegen.checker.facts;

import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Extents;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** The names of extents in a fact. */
public final class Names {
  private Names() {}

  public static Set<String> in(Fact fact) {
    Set<String> names = new HashSet<>();
    blanked(
        fact,
        name -> {
          names.add(name);
          return false;
        });
    return names;
  }

  /** The fact, with each number unknown that is made of one of these names. */
  public static Fact blanked(Fact fact, Predicate<String> names) {
    return fact.map(
        part -> {
          if (part instanceof Int number) {
            return Int.of(blanked(number.size(), names));
          } else if (part instanceof Extents shape) {
            return new Extents(blanked(shape.items(), names));
          } else if (part instanceof ArrayFact array) {
            return array.with(
                new Array(array.type().dtype(), blanked(array.type().shape(), names)));
          } else if (part instanceof JavaArray array) {
            return new JavaArray(blanked(array.length(), names), array.entries());
          }
          return part;
        });
  }

  private static Items blanked(Items items, Predicate<String> names) {
    return new Items(items.entries().stream().map(entry -> blanked(entry, names)).toList());
  }

  private static Value blanked(Value value, Predicate<String> names) {
    return value instanceof Size size && !size.isConstant() && size.names().stream().anyMatch(names)
        ? Open.UNKNOWN
        : value;
  }
}
