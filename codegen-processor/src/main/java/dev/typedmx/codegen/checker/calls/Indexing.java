package dev.typedmx.codegen.checker.calls;

import dev.typedmx.DType;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Made;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Real;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shape that NumPy's indices choose, for one call of {@code get} or {@code set}. */
final class Indexing {
  private static final String RANGE = "range";

  /** NumPy counts a single position among them when it decides where their axes go. */
  private static final Set<String> PICKS = Set.of("at", "array", "mask");

  private final Run run;
  private final Invocation call;
  private final Items source;
  private final List<Value> extents = new ArrayList<>();

  /** What the index arrays and masks broadcast to. */
  private Items picks = Items.EMPTY;

  private int axis;
  private boolean failed;

  Indexing(Run run, Invocation call) {
    this.run = run;
    this.call = call;
    this.source = Values.type(call.argument(0)).shape();
  }

  /** A method of {@code Index}. Each range is its start, stop and step, where null is open. */
  static @Nullable Fact index(Invocation call) {
    Fact first = call.argument(0);
    Fact one = Int.of(1);
    return switch (call.name()) {
      case "all" -> new Made(RANGE, List.of(Mark.NULL, Mark.NULL, one));
      case "from" -> new Made(RANGE, List.of(first, Mark.NULL, one));
      case "to" -> new Made(RANGE, List.of(Mark.NULL, first, one));
      case RANGE ->
          new Made(
              RANGE,
              List.of(
                  first, call.argument(1), call.arguments().size() > 2 ? call.argument(2) : one));
      case "step" ->
          call.receiver() instanceof Made range
              ? new Made(RANGE, List.of(range.parts().get(0), range.parts().get(1), first))
              : null;
      case "array" -> {
        Value length =
            first instanceof JavaArray list ? Values.scalar(list.length()) : Open.UNKNOWN;
        Array listed = new Array(Values.dtype(DType.INT64), Values.items(length));
        yield new Made(
            "array",
            List.of(
                call.method().isVarArgs()
                    ? new ArrayFact(listed, null, Lifetime.UNTRACKED)
                    : first));
      }
      case "at", "mask", "newAxis", "ellipsis" -> new Made(call.name(), call.arguments());
      default -> null;
    };
  }

  Array get() {
    Items chosen = chosen(call.argument(1));
    return failed ? Array.ANY : new Array(Values.type(call.argument(0)).dtype(), chosen);
  }

  void set() {
    Items chosen = chosen(call.argument(2));
    Items value = Values.type(call.argument(1)).shape();
    if (failed || !chosen.hasKnownLength() || !value.hasKnownLength()) {
      return;
    }
    for (int i = 1; i <= value.entries().size(); i++) {
      Value extent = Lists.entry(value, -i);
      Value place = i <= chosen.entries().size() ? Lists.entry(chosen, -i) : Size.of(1);
      if (Numbers.or(Numbers.equal(extent, place), Numbers.equal(extent, Size.of(1))).isFalse()) {
        fail(
            Finding.Tag.SHAPE,
            "a value that broadcasts to the chosen shape " + chosen,
            "value",
            call.argument(1));
      }
    }
  }

  private Items chosen(Fact given) {
    List<Fact> entries = Containers.entries(given);
    if (entries == null || !entries.stream().allMatch(Made.class::isInstance)) {
      return Items.ANY;
    }
    List<Made> indices = entries.stream().map(Made.class::cast).toList();
    indices.forEach(this::checkDtype);
    if (!source.hasKnownLength() || indices.stream().anyMatch(index -> axes(index) < 0)) {
      return Items.ANY;
    }
    int used = indices.stream().mapToInt(Indexing::axes).sum();
    if (used > source.entries().size()) {
      fail(
          Finding.Tag.SHAPE,
          "an axis for each of its %s indices".formatted(used),
          "a",
          call.argument(0));
    }
    if (failed || indices.stream().filter(index -> index.maker().equals("ellipsis")).count() > 1) {
      return Items.ANY;
    }
    int picksAt = -1;
    boolean afterPick = false;
    for (Made index : indices) {
      boolean isPick = PICKS.contains(index.maker());
      if (isPick && !afterPick) {
        picksAt = picksAt >= 0 ? 0 : extents.size();
      }
      afterPick = isPick;
      add(index, source.entries().size() - used);
    }
    takeWhole(source.entries().size() - axis);
    extents.addAll(Math.max(picksAt, 0), picks.entries());
    return new Items(extents);
  }

  /** How many of the source's an index stands for; negative if that is not known. */
  private static int axes(Made index) {
    return switch (index.maker()) {
      case "newAxis", "ellipsis" -> 0;
      case "mask" -> shapeOf(index).hasKnownLength() ? shapeOf(index).entries().size() : -1;
      default -> 1;
    };
  }

  private static Items shapeOf(Made index) {
    return Values.type(index.parts().get(0)).shape();
  }

  private void checkDtype(Made index) {
    boolean isMask = index.maker().equals("mask");
    if ((isMask || index.maker().equals("array"))
        && Values.type(index.parts().get(0)).dtype() instanceof Text dtype
        && !dtype.text().contains(isMask ? "bool" : "int")) {
      fail(
          Finding.Tag.DTYPE,
          isMask ? "a mask of bool" : "an index array of integers",
          "it",
          index.parts().get(0));
    }
  }

  private void add(Made index, int spare) {
    switch (index.maker()) {
      case "newAxis" -> extents.add(Size.of(1));
      case "ellipsis" -> takeWhole(spare);
      case RANGE -> extents.add(count(index.parts(), source.entries().get(axis)));
      case "array" -> pick(shapeOf(index), index);
      case "mask" -> {
        Items covered = Lists.slice(source, axis, (long) axis + axes(index));
        if (Numbers.equal(covered, shapeOf(index)).isFalse()) {
          fail(
              Finding.Tag.SHAPE,
              "a mask of shape %s at axis %s".formatted(covered, axis),
              "it",
              index.parts().get(0));
        }
        pick(Values.items(Open.UNKNOWN), index);
      }
      default -> {
        Value position = Values.scalar(index.parts().get(0));
        Value extent = source.entries().get(axis);
        Value least = Numbers.subtract(Size.of(0), extent);
        if (Numbers.and(Numbers.less(position, extent), Numbers.atMost(least, position))
            .isFalse()) {
          fail(
              Finding.Tag.SHAPE,
              "position %s to be on axis %s".formatted(position, axis),
              "a",
              call.argument(0));
        }
      }
    }
    axis += axes(index);
  }

  private void pick(Items shape, Made index) {
    Items common = Lists.broadcast(picks, shape);
    if (common.entries().contains(Real.MISSING)) {
      fail(
          Finding.Tag.SHAPE,
          "an index array that broadcasts with " + picks,
          "it",
          index.parts().get(0));
    }
    picks = common;
  }

  private void takeWhole(int count) {
    extents.addAll(source.entries().subList(axis, axis + count));
    axis += count;
  }

  private static Value count(List<Fact> range, Value extent) {
    if (!(range.get(2) instanceof Int by) || !by.size().isConstant() || by.size().isFalse()) {
      return Open.UNKNOWN;
    }
    boolean forward = by.size().constant() > 0;
    Value lowest = Size.of(forward ? 0 : -1);
    Value highest = Numbers.add(extent, lowest);
    Value first =
        range.get(0) == Mark.NULL
            ? (forward ? lowest : highest)
            : clamped(range.get(0), extent, lowest);
    Value end =
        range.get(1) == Mark.NULL
            ? (forward ? highest : lowest)
            : clamped(range.get(1), extent, lowest);
    // The distance over the step, rounded up.
    Value count =
        Numbers.subtract(Size.of(0), Numbers.floorDivide(Numbers.subtract(first, end), by.size()));
    return Numbers.max(count, Size.of(0));
  }

  private static Value clamped(Fact given, Value extent, Value lowest) {
    Value bound = Values.scalar(given);
    Value negative = Numbers.less(bound, Size.of(0));
    return negative.isTrue()
        ? Numbers.max(Numbers.add(bound, extent), lowest)
        : negative.isFalse() ? Numbers.min(bound, Numbers.add(extent, lowest)) : Open.UNKNOWN;
  }

  private void fail(Finding.Tag tag, String need, String name, Fact array) {
    failed = true;
    run.report(
        tag,
        call.tree(),
        "%s needs %s, but %s is %s"
            .formatted(call.name(), need, name, Values.described(run, array)));
  }
}
