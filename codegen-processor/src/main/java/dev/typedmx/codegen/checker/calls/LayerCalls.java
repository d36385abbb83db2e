package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.Lambda;
import dev.typedmx.codegen.checker.facts.Fact.LayerFact;
import dev.typedmx.codegen.checker.facts.Fact.Made;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.facts.Fact.Setters;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.facts.Origin;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows layers from the {@code Nn} that makes them to the calls that run them. */
final class LayerCalls {
  /** A network that uses one block over and over is far larger than its source. */
  private static final int MOST_PARTS = 5000;

  private final Run run;
  private final Lifetimes lifetimes;

  LayerCalls(Run run, Lifetimes lifetimes) {
    this.run = run;
    this.lifetimes = lifetimes;
  }

  /** An {@code Nn} whose layers have a dtype. */
  static Fact maker(Fact dtype) {
    return new Made("nn", List.of(dtype));
  }

  /** A method of {@code Nn}. */
  @Nullable Fact make(Invocation call) {
    Fact dtype = call.receiver() instanceof Made maker ? maker.parts().get(0) : UNKNOWN;
    switch (call.name()) {
      case "on" -> {
        return maker(new Constant("FLOAT32"));
      }
      case "withDtype" -> {
        return maker(call.argument(0));
      }
      case "withInitializer" -> {
        return maker(dtype);
      }
      case "parameter" -> {
        Array type = new Array(Values.scalar(dtype), Values.shape(call.argument(0)));
        return new ArrayFact(type, call.origin(), Lifetime.UNTRACKED);
      }
      case "model" -> {
        return null;
      }
      default -> {
        Fact options = call.argumentOf("Consumer").orElse(new Setters(Map.of()));
        return layer(call.origin(), List.of(dtype, options), call.arguments());
      }
    }
  }

  /** A method of a layer that {@code Nn} made. */
  @Nullable Fact call(LayerFact layer, Invocation call) {
    return switch (call.name()) {
      case "freeze", "unfreeze" -> layer;
      case "withShortcut" -> layer(layer.origin(), layer.parts().subList(0, 3), call.arguments());
      case "forward", "attend" -> ran(call, output(layer, call));
      case "run" -> {
        Fact states = new Each(new ArrayFact(Array.ANY, call.origin(), Lifetime.UNTRACKED));
        yield ran(call, new Sequence(List.of(output(layer, call), states)));
      }
      case "toModel" -> {
        output(layer, call);
        yield null;
      }
      default -> null;
    };
  }

  private Fact layer(Origin origin, List<Fact> first, List<Fact> arguments) {
    List<Fact> parts = new ArrayList<>(first);
    for (Fact argument : arguments) {
      run.escape(argument);
      parts.add(argument);
    }
    Fact layer = new LayerFact(origin, parts);
    return size(layer) > MOST_PARTS
        ? UNKNOWN
        : Containers.detached(layer.map(part -> part instanceof Lambda ? UNKNOWN : part));
  }

  private static int size(Fact fact) {
    int size = 1;
    for (Fact part : fact.parts()) {
      size += size(part);
    }
    return size;
  }

  private Fact output(LayerFact layer, Invocation call) {
    lifetimes.checkArguments(call);
    LayerPass pass = new LayerPass(run, call.tree());
    Fact output = pass.through(layer, call.argument(1));
    if (pass.ranOtherCode()) {
      call.arguments().forEach(lifetimes::handOver);
    }
    return new ArrayFact(Values.type(output), call.origin(), Lifetime.UNTRACKED);
  }

  private Fact ran(Invocation call, Fact results) {
    lifetimes.checkRecorded(call, call.argument(0));
    return lifetimes.owned(call, call.argument(0), results);
  }
}
