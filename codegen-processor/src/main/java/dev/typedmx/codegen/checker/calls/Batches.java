package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.DType;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.Made;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What a batchify function makes of samples. */
final class Batches {
  private Batches() {}

  /** The batch of some number of samples, each of which is this item. */
  static Fact of(Fact function, Fact item, Value count) {
    if (!(function instanceof Made made)) {
      return UNKNOWN;
    }
    List<Fact> parts = made.parts();
    IntFunction<Fact> field = i -> of(parts.get(i), Containers.entry(item, Int.of(i)), count);
    return switch (made.maker()) {
      case "stack" -> batch(item, Values.type(item), count);
      case "pad" -> batch(item, padded(Values.type(item), parts), count);
      case "padWithLengths" ->
          new Sequence(
              List.of(
                  batch(item, padded(Values.type(item), parts), count),
                  batch(item, new Array(Values.dtype(DType.INT64), Items.EMPTY), count)));
      case "group" -> new Sequence(IntStream.range(0, parts.size()).mapToObj(field).toList());
      case "groupToTriple" -> {
        Fact pair = field.apply(0);
        yield new Sequence(
            List.of(
                Containers.entry(pair, Int.of(0)),
                Containers.entry(pair, Int.of(1)),
                field.apply(1)));
      }
      default -> UNKNOWN;
    };
  }

  private static Fact batch(Fact item, Array sample, Value count) {
    return new ArrayFact(
        new Array(sample.dtype(), Values.items(count).plus(sample.shape())),
        item instanceof ArrayFact array ? array.origin() : null,
        Lifetime.UNTRACKED);
  }

  /** The settings are the dtype, or null for the samples' own, and what extents round up to. */
  private static Array padded(Array sample, List<Fact> settings) {
    Value multiple = Values.scalar(settings.get(1));
    UnaryOperator<Value> round =
        extent -> {
          Value above = Numbers.add(extent, Numbers.subtract(multiple, Size.of(1)));
          return extent == Open.GAP
              ? extent
              : Numbers.multiply(Numbers.floorDivide(above, multiple), multiple);
        };
    return new Array(
        settings.get(0) == Mark.NULL ? sample.dtype() : Values.scalar(settings.get(0)),
        new Items(sample.shape().entries().stream().map(round).toList()));
  }
}
