package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.DType;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.Lambda;
import dev.typedmx.codegen.checker.facts.Fact.Made;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.facts.Fact.Unbuilt;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.facts.Origin;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Follows items from a dataset, through transforms and a batchify function, into a loader. */
final class Pipelines {
  private final Run run;
  private final Lifetimes lifetimes;

  Pipelines(Run run, Lifetimes lifetimes) {
    this.run = run;
    this.lifetimes = lifetimes;
  }

  /** A method of a dataset, a loader or a batchify function, or one that starts a builder. */
  @Nullable Fact call(Invocation call) {
    Fact self = call.receiver();
    Fact first = call.argument(0);
    if (ApiTypes.name(call.type()).endsWith("Builder")) {
      return start(call);
    }
    return switch (call.name()) {
      case "of" -> new Each(applied(call.argument(1), List.of()));
      case "zip" -> new Each(new Sequence(call.arguments().stream().map(Pipelines::item).toList()));
      case "open", "withColor" -> {
        Array image = ScopeCalls.image(call.argumentOf("ImageColor").orElse(new Constant("RGB")));
        Array label = new Array(Values.dtype(DType.FLOAT32), Items.EMPTY);
        yield new Each(
            new Sequence(
                Stream.of(image, label)
                    .<Fact>map(type -> new ArrayFact(type, call.origin(), Lifetime.UNTRACKED))
                    .toList()));
      }
      case "subset", "range", "iterator" -> self;
      case "size", "close" -> UNKNOWN;
      case "get" -> lifetimes.owned(call, first, item(self));
      case "items" -> new Each(item(self));
      case "map" -> new Each(applied(first, List.of(UNKNOWN, item(self))));
      case "mapFirst" -> new Each(withFirst(item(self), first, call));
      case "group", "groupToTriple" -> new Made(call.name(), call.arguments());
      case "apply" -> {
        List<Fact> samples = Containers.entries(call.argument(1));
        Value count = samples == null ? Open.UNKNOWN : Size.of(samples.size());
        run.escape(call.argument(1));
        yield Batches.of(self, Containers.detached(Containers.anyEntry(call.argument(1))), count);
      }
      default -> null;
    };
  }

  private Fact start(Invocation call) {
    lifetimes.checkArguments(call);
    List<Fact> parts = new ArrayList<>();
    for (Fact argument : call.arguments()) {
      run.escape(argument);
      parts.add(
          argument instanceof Lambda
              ? applied(argument, List.of(UNKNOWN, item(call.argument(0))))
              : Containers.detached(argument));
    }
    if (call.name().equals("ndArray")
        && Values.type(call.argument(0)).shape().equals(Items.EMPTY)) {
      run.report(
          Finding.Tag.SHAPE,
          call.tree(),
          "ndArray needs an axis to take items from, but array is "
              + Values.described(run, call.argument(0)));
    }
    // Both datasets and batchify functions can be grouped.
    boolean zips = call.name().equals("group") && call.owner().endsWith(".Datasets");
    return new Unbuilt(new Made(zips ? "zip" : call.name(), parts), Map.of());
  }

  /** A setter of a builder, or its {@code build}. */
  @Nullable Fact step(Unbuilt builder, Invocation call) {
    if (call.name().equals("build")) {
      return new Sources(builder, new Origin(builder.start().maker(), call.tree())).built();
    }
    if (!ApiTypes.name(call.type()).equals(call.owner())) {
      return null;
    }
    call.arguments().forEach(run::escape);
    if (builder.settings() == null) {
      return builder;
    }
    Map<String, Fact> settings = new HashMap<>(builder.settings());
    settings.put(call.name(), call.argument(0));
    return new Unbuilt(builder.start(), settings);
  }

  static Fact item(Fact dataset) {
    return dataset instanceof Each each ? each.element() : UNKNOWN;
  }

  private Fact withFirst(Fact item, Fact transform, Invocation call) {
    List<? extends TypeMirror> forms = ApiTypes.arguments(call.type());
    TypeMirror form = forms.isEmpty() ? call.type() : forms.get(0);
    if (ApiTypes.isArray(form)) {
      return applied(transform, List.of(UNKNOWN, item));
    }
    int fields = ApiTypes.isRecordOfArrays(form) ? ApiTypes.components(form).size() : 0;
    List<Fact> arrays =
        new ArrayList<>(
            item instanceof Sequence known ? known.parts() : Collections.nCopies(fields, UNKNOWN));
    if (arrays.isEmpty()) {
      return UNKNOWN;
    }
    arrays.set(0, applied(transform, List.of(UNKNOWN, arrays.get(0))));
    return new Sequence(arrays);
  }

  private Fact applied(Fact function, List<Fact> arguments) {
    Fact result = function instanceof Lambda code ? code.function().apply(arguments) : UNKNOWN;
    run.escape(result);
    return Containers.detached(result);
  }
}
