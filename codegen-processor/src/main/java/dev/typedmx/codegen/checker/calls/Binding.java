package dev.typedmx.codegen.checker.calls;

import dev.typedmx.ArrayType;
import dev.typedmx.Extent;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the names in some declared types stand for, in one call. */
final class Binding {
  private final Map<String, Value> sizes = new TreeMap<>();

  /** Makes a name stand for something, unless it already does. */
  void bind(String name, Value size) {
    sizes.putIfAbsent(name, size);
  }

  /** Settles the names that some arrays show, each of which should be of its type. */
  void learn(List<ArrayType> types, List<Array> arrays) {
    // Plain names come first, so that "[n / 2, n]" knows n.
    for (int round = 0, known = -1; round < 2 || known < sizes.size(); round++) {
      known = sizes.size();
      for (int i = 0; i < types.size(); i++) {
        learn(types.get(i).extents(), arrays.get(i).shape(), round == 0);
      }
    }
  }

  private void learn(List<Extent> extents, Items shape, boolean onlyPlain) {
    int open = extents.indexOf(Extent.Open.AXES);
    for (int i = 0; i < extents.size(); i++) {
      if (!onlyPlain || extents.get(i) instanceof Extent.Named) {
        if (open < 0 || i < open) {
          solve(extents.get(i), Lists.entry(shape, i));
        }
        if (i > open) {
          solve(extents.get(i), Lists.entry(shape, (long) i - extents.size()));
        }
      }
    }
  }

  /** A product that does not come out even is bound all the same, and then does not fit. */
  private void solve(Extent extent, Value value) {
    if (extent instanceof Extent.Named named && value instanceof Size) {
      bind(named.name(), Numbers.less(value, Size.of(0)).isTrue() ? Size.of(0) : value);
    } else if (extent instanceof Extent.Arithmetic sum) {
      Value left = Numbers.of(sum.left(), this::size);
      boolean leftKnown = left instanceof Size;
      Value other = leftKnown ? left : Numbers.of(sum.right(), this::size);
      solve(
          leftKnown ? sum.right() : sum.left(),
          switch (sum.operator()) {
            case '+' -> Numbers.subtract(value, other);
            case '-' -> leftKnown ? Numbers.subtract(other, value) : Numbers.add(value, other);
            case '*' -> other.isFalse() ? Open.UNKNOWN : Numbers.floorDivide(value, other);
            default -> Open.UNKNOWN;
          });
    }
  }

  Value size(String name) {
    return sizes.getOrDefault(name, Open.UNKNOWN);
  }

  Array resolve(ArrayType type) {
    return Array.of(type, this::size);
  }

  /** In what an array cannot be of a type. */
  Optional<Finding.Tag> misfit(ArrayType type, Array array) {
    Array needed = resolve(type);
    return Numbers.equal(needed.shape(), array.shape()).isFalse()
        ? Optional.of(Finding.Tag.SHAPE)
        : Numbers.equal(needed.dtype(), array.dtype()).isFalse()
            ? Optional.of(Finding.Tag.DTYPE)
            : Optional.empty();
  }

  /** Such as "[n, d] with d = 3". It leaves out the sizes that the array itself has shown. */
  String describe(ArrayType type, Array array) {
    Binding own = new Binding();
    own.learn(List.of(type), List.of(array));
    String where =
        namesIn(type).stream()
            .filter(name -> size(name) instanceof Size && !size(name).equals(Size.named(name)))
            .filter(name -> !size(name).equals(own.size(name)))
            .map(name -> name + " = " + size(name))
            .collect(Collectors.joining(" and "));
    return where.isEmpty() ? type.toString() : type + " with " + where;
  }

  static List<String> namesIn(ArrayType type) {
    List<String> names = new ArrayList<>();
    Array.of(
        type,
        name -> {
          names.add(name);
          return Open.UNKNOWN;
        });
    return names.stream().distinct().toList();
  }
}
