package dev.typedmx.codegen.checker.calls;

import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Bool;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.Extents;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Open;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of shapes, dtypes and records of arrays. Null for those that are not followed. */
final class ValueCalls {
  private ValueCalls() {}

  static @Nullable Fact call(Invocation call) {
    if (call.receiver() instanceof Constant dtype) {
      return call.name().equals("isFloatingPoint")
          ? new Bool(dtype.name().contains("FLOAT"))
          : null;
    }
    if (!call.owner().endsWith(".Shape")) {
      return null;
    }
    Items shape = Values.shape(call.receiver());
    return switch (call.name()) {
      case "of" -> new Extents(extents(call.argument(0)));
      case "ndim" -> Int.of(shape.length());
      case "size" -> Int.of(Lists.product(shape));
      case "get" ->
          call.argument(0) instanceof Int axis && axis.size().isConstant()
              ? Int.of(Lists.entry(shape, axis.size().constant()))
              : null;
      case "toArray" ->
          shape.hasKnownLength()
              ? JavaArray.of(shape.entries().stream().map(Int::of).toList())
              : null;
      default -> null;
    };
  }

  private static Items extents(Fact given) {
    List<Fact> entries = Containers.entries(given);
    if (entries != null) {
      return new Items(entries.stream().map(Values::scalar).toList());
    }
    return given instanceof JavaArray array
        ? Lists.repeated(Open.UNKNOWN, Values.scalar(array.length()))
        : Items.ANY;
  }

  /** A method of {@code Pair}, {@code Triple} or {@code Items}. */
  static @Nullable Fact item(Invocation call) {
    if (call.isConstructor()) {
      return call.arguments().size() > 1
          ? new Sequence(call.arguments())
          : call.argument(0) instanceof Sequence list ? list : null;
    }
    Fact item = call.receiver();
    return switch (call.name()) {
      case "arrays" -> item instanceof ArrayFact ? new Sequence(List.of(item)) : item;
      case "get" -> Containers.entry(item, call.argument(0));
      default -> component(call);
    };
  }

  /** The accessor of a record whose components are known. */
  static @Nullable Fact component(Invocation call) {
    if (!(call.receiver() instanceof Sequence || call.receiver() instanceof Each)
        || !call.arguments().isEmpty()) {
      return null;
    }
    var components = ApiTypes.components(ApiTypes.owner(call.method()));
    for (int i = 0; i < components.size(); i++) {
      if (components.get(i).getSimpleName().contentEquals(call.name())) {
        return Containers.entry(call.receiver(), Int.of(i));
      }
    }
    return null;
  }
}
