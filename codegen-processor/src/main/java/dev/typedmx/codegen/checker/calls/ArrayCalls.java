package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Extents;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.facts.Life;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The methods of an array. None of them gives it another owner, or another type. */
final class ArrayCalls {
  private final Run run;
  private final Lifetimes lifetimes;
  private final Contracts contracts;

  ArrayCalls(Run run, Lifetimes lifetimes, Contracts contracts) {
    this.run = run;
    this.lifetimes = lifetimes;
    this.contracts = contracts;
  }

  @Nullable Fact call(Invocation call) {
    Fact array = call.receiver();
    Array type = Values.type(array);
    switch (call.name()) {
      case "close" -> {
        lifetimes.close(array, new Life.End(String.valueOf(call.target()), call.tree(), false));
        return UNKNOWN;
      }
      case "isClosed" -> {
        run.noteAskedIfClosed();
        return UNKNOWN;
      }
      case "isReadOnly", "toString" -> {
        return UNKNOWN;
      }
      case "arrays" -> {
        return new Sequence(List.of(array));
      }
      default -> lifetimes.checkUse(call);
    }
    return switch (call.name()) {
      case "shape" -> new Extents(type.shape());
      case "dtype" ->
          type.dtype() instanceof Text name
              ? new Constant(name.text().toUpperCase(Locale.ROOT))
              : UNKNOWN;
      case "expect" -> contracts.expect(call);
      case "asReadOnly" -> array.mapArrays(viewed -> viewed.with(viewed.lifetime().shared()));
      case "grad" -> new ArrayFact(type, call.origin(), Lifetime.UNTRACKED);
      case "item" -> item(call, type);
      case "copyFrom", "copyTo" -> copy(call, type);
      case "toRawBytes",
          "buffer",
          "device",
          "storageType",
          "hasGrad",
          "attachGrad",
          "detachGrad",
          "backward" ->
          UNKNOWN;
      default ->
          call.name().startsWith("to") && call.name().endsWith("Array")
              ? new JavaArray(Int.of(Lists.product(type.shape())), null)
              : null;
    };
  }

  private Fact item(Invocation call, Array type) {
    if (type.shape().entries().stream().anyMatch(e -> Numbers.equal(e, Size.of(1)).isFalse())) {
      report(
          call,
          "item needs exactly one element, but the array is "
              + Values.described(run, call.receiver()));
    }
    return UNKNOWN;
  }

  private Fact copy(Invocation call, Array type) {
    Value size = Lists.product(type.shape());
    Value length =
        call.argument(0) instanceof JavaArray data ? Values.scalar(data.length()) : Open.UNKNOWN;
    if (Numbers.equal(size, length).isFalse()) {
      report(
          call,
          "%s needs a Java array of length %s for %s, but it has length %s"
              .formatted(call.name(), size, Values.described(run, call.receiver()), length));
    }
    return UNKNOWN;
  }

  private void report(Invocation call, String text) {
    run.report(Finding.Tag.SHAPE, call.tree(), text);
  }
}
