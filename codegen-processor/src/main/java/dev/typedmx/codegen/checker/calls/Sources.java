package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.DType;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Bool;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.Made;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.facts.Fact.Unbuilt;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.facts.Origin;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;

/** What each builder builds: a dataset or a loader of some items, or a batchify function. */
final class Sources {
  private final Unbuilt builder;
  private final Origin origin;

  Sources(Unbuilt builder, Origin origin) {
    this.builder = builder;
    this.origin = origin;
  }

  Fact built() {
    String maker = builder.start().maker();
    Value float32 = Values.dtype(DType.FLOAT32);
    Value dtype = Values.scalar(setting("dtype", new Constant(DType.FLOAT32.name())));
    Fact image = array(ScopeCalls.image(setting("color", new Constant("RGB"))));
    return switch (maker) {
      case "stack" -> builder.start();
      case "pad", "padWithLengths" ->
          new Made(maker, List.of(setting("dtype", Mark.NULL), setting("roundTo", Int.of(1))));
      case "group" ->
          part(0) instanceof Sequence functions ? new Made(maker, functions.parts()) : UNKNOWN;
      case "zip" -> part(0) instanceof Sequence all ? zipped(all.parts()) : UNKNOWN;
      case "ndArray" -> new Each(part(0).mapArrays(Sources::row));
      case "indexed" -> part(0);
      case "lazyTransform" -> new Each(part(1));
      case "recordFile" ->
          new Each(array(new Array(Values.dtype(DType.INT8), Values.items(Open.UNKNOWN))));
      case "imageSequence" -> new Each(image);
      case "imageRecordFile" ->
          new Each(new Sequence(List.of(image, array(new Array(float32, Items.ANY)))));
      case "loader" -> new Each(Batches.of(part(1), Pipelines.item(part(0)), batchSize()));
      case "csv" -> batches(dtype, Values.shape(part(1)), Open.UNKNOWN);
      case "libSvm" -> batches(float32, Values.shape(part(1)), float32);
      case "imageRecord" -> batches(dtype, Values.shape(part(1)), float32);
      case "mnist" ->
          batches(float32, digit(Values.scalar(setting("flat", new Bool(false)))), float32);
      default -> UNKNOWN;
    };
  }

  private static ArrayFact row(ArrayFact rows) {
    Array type = rows.type();
    return rows.with(new Array(type.dtype(), Lists.slice(type.shape(), 1, Long.MAX_VALUE)));
  }

  private static Items digit(Value flat) {
    return flat.isTrue()
        ? Values.items(Open.UNKNOWN)
        : flat.isFalse() ? Values.items(Size.of(1), Open.UNKNOWN, Open.UNKNOWN) : Items.ANY;
  }

  /** The arrays of all the datasets' items, side by side. */
  private static Fact zipped(List<Fact> datasets) {
    List<Fact> arrays = new ArrayList<>();
    for (Fact dataset : datasets) {
      Fact item = Pipelines.item(dataset);
      if (!(item instanceof ArrayFact || item instanceof Sequence)) {
        return UNKNOWN;
      }
      arrays.addAll(item instanceof Sequence several ? several.parts() : List.of(item));
    }
    return new Each(new Sequence(arrays));
  }

  /** It is known only if the last batch cannot be smaller. */
  private Value batchSize() {
    Fact size = setting("batchSize", UNKNOWN);
    boolean whole =
        setting("lastBatch", UNKNOWN) instanceof Constant last && !last.name().equals("KEEP");
    return whole || size.equals(Int.of(1)) ? Values.scalar(size) : Open.UNKNOWN;
  }

  private Fact batches(Value dtype, Items sample, Value labelDtype) {
    Items rows = Values.items(Open.UNKNOWN);
    Fact labels = array(new Array(labelDtype, rows.plus(Items.ANY)));
    return new Each(new Sequence(List.of(array(new Array(dtype, rows.plus(sample))), labels)));
  }

  private Fact array(Array type) {
    return new ArrayFact(type, origin, Lifetime.UNTRACKED);
  }

  private Fact part(int place) {
    return builder.start().parts().get(place);
  }

  private Fact setting(String name, Fact byDefault) {
    return builder.settings() == null ? UNKNOWN : builder.settings().getOrDefault(name, byDefault);
  }
}
