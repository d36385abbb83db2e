package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.DType;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.ScopeRef;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import dev.typedmx.codegen.checker.facts.Life;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.Map;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The hand-written methods of a scope, and those that are given one. Null for the others. */
final class ScopeCalls {
  private static final Map<TypeKind, DType> DTYPES =
      Map.of(
          TypeKind.FLOAT, DType.FLOAT32,
          TypeKind.DOUBLE, DType.FLOAT64,
          TypeKind.INT, DType.INT32,
          TypeKind.LONG, DType.INT64,
          TypeKind.SHORT, DType.INT16,
          TypeKind.BYTE, DType.INT8,
          TypeKind.CHAR, DType.UINT16,
          TypeKind.BOOLEAN, DType.BOOL);

  private final Run run;
  private final Lifetimes lifetimes;

  ScopeCalls(Run run, Lifetimes lifetimes) {
    this.run = run;
    this.lifetimes = lifetimes;
  }

  @Nullable Fact call(Invocation call) {
    Fact scope = call.receiver();
    Life life = scope instanceof ScopeRef known ? known.life() : null;
    switch (call.name()) {
      case "close" -> {
        run.forgetRecordings();
        lifetimes.close(scope, new Life.End(String.valueOf(call.target()), call.tree(), true));
        return UNKNOWN;
      }
      case "device", "isTraining" -> {
        return UNKNOWN;
      }
      case "isRecording" -> {
        // The program knows that an outer scope may record too, and then takes calls.
        if (life != null) {
          life.mayRecord = true;
        }
        return UNKNOWN;
      }
      default -> lifetimes.checkUse(call);
    }
    return switch (call.name()) {
      case "open", "auto" -> new ScopeRef(run.newLife(null, false));
      case "child", "training", "inference", "trusting" ->
          new ScopeRef(run.newLife(life, life != null && life.mayRecord));
      case "paused" -> new ScopeRef(run.newLife(life, false));
      case "recording" -> recording(life, call);
      case "nn" -> LayerCalls.maker(new Constant("FLOAT32"));
      case "adopt" -> adopt(call.argument(0));
      case "array" -> made(call, array(call));
      case "toArray" -> {
        new Nesting(run, call).checkAxes(call.argument(0));
        yield UNKNOWN;
      }
      case "fromRawBytes" ->
          made(call, new Array(Values.scalar(call.argument(2)), Values.shape(call.argument(1))));
      case "csr", "rowSparse" ->
          made(
              call,
              new Array(
                  Values.type(call.argument(0)).dtype(),
                  Values.shape(call.argumentOf("Shape").orElse(UNKNOWN))));
      case "sparseValues" ->
          made(call, new Array(Values.type(call.argument(0)).dtype(), Items.ANY));
      case "sparseIndices", "sparseIndptr" ->
          made(call, new Array(Values.dtype(DType.INT64), Values.items(Open.UNKNOWN)));
      case "decodeImage" ->
          made(call, image(call.argumentOf("ImageColor").orElse(new Constant("RGB"))));
      case "get" -> {
        lifetimes.checkRecorded(call, scope);
        yield made(call, new Indexing(run, call).get());
      }
      case "set" -> {
        new Indexing(run, call).set();
        yield UNKNOWN;
      }
      case "load" -> new Each(made(call, Array.ANY));
      case "invoke" -> {
        lifetimes.checkRecorded(call, scope);
        yield call.arguments().size() == 3 ? new Each(made(call, Array.ANY)) : null;
      }
      default -> null;
    };
  }

  /** A method of a model, an optimizer or {@code Images}. */
  @Nullable Fact service(Invocation call) {
    lifetimes.checkArguments(call);
    return switch (call.name()) {
      case "predict", "forward" ->
          runModel(call, new Each(new ArrayFact(Array.ANY, call.origin(), Lifetime.UNTRACKED)));
      case "toArray" -> lifetimes.made(call, call.argument(0), image(new Constant("RGB")));
      default -> null;
    };
  }

  /** The scope that a model is given owns its outputs. */
  Fact runModel(Invocation call, Fact outputs) {
    lifetimes.checkArguments(call);
    if (call.name().equals("forward")) {
      lifetimes.checkRecorded(call, call.argument(0));
    }
    Fact any = new Each(new ArrayFact(Array.ANY, call.origin(), Lifetime.UNTRACKED));
    return lifetimes.owned(call, call.argument(0), outputs instanceof Unknown ? any : outputs);
  }

  /** Of an image that is decoded to some {@code ImageColor}. */
  static Array image(Fact color) {
    Value channels =
        color.equals(new Constant("RGB"))
            ? Size.of(3)
            : color.equals(new Constant("GRAYSCALE")) ? Size.of(1) : Open.UNKNOWN;
    return new Array(Values.dtype(DType.UINT8), Values.items(Open.UNKNOWN, Open.UNKNOWN, channels));
  }

  private Fact recording(@Nullable Life parent, Invocation call) {
    Life tape = run.newLife(parent, true);
    run.startRecording(tape, call.tree());
    return new ScopeRef(tape);
  }

  /** Its other names would not learn of a later adoption, so the new owner is not kept. */
  private Fact adopt(Fact item) {
    run.escape(item);
    return item.mapArrays(
        array -> array.with(new Lifetime(array.sites(), array.lifetime().self(), null, null)));
  }

  private Fact made(Invocation call, Array type) {
    return lifetimes.made(call, call.receiver(), type);
  }

  private static Value dtype(Invocation call, TypeMirror data) {
    DType own = DTYPES.get(ApiTypes.innermost(data).getKind());
    return call.argumentOf("DType")
        .map(Values::scalar)
        .orElse(own == null ? Open.UNKNOWN : Values.dtype(own));
  }

  private Array array(Invocation call) {
    if (ApiTypes.name(ApiTypes.component(call.parameterType(0))).equals("java.lang.Object")) {
      TypeMirror data =
          call.trees().isEmpty() ? call.parameterType(0) : run.source.type(call.trees().get(0));
      return new Array(dtype(call, data), new Nesting(run, call).shape(data));
    }
    Value count =
        call.argument(0) instanceof JavaArray data ? Values.scalar(data.length()) : Open.UNKNOWN;
    Items shape = call.argumentOf("Shape").map(Values::shape).orElse(Values.items(count));
    if (shape.entries().stream().anyMatch(extent -> Numbers.less(extent, Size.of(0)).isTrue())) {
      run.report(
          Finding.Tag.SHAPE,
          call.tree(),
          "array needs extents that are not negative, but shape is " + shape);
    } else if (Numbers.equal(Lists.product(shape), count).isFalse()) {
      run.report(
          Finding.Tag.SHAPE,
          call.tree(),
          "array needs %s values for the shape %s, but data has %s"
              .formatted(Lists.product(shape), shape, count));
    } else {
      return new Array(dtype(call, call.parameterType(0)), shape);
    }
    return Array.ANY;
  }
}
