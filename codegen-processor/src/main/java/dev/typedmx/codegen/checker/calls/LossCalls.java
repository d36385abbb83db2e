package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.DType;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Setters;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows the losses and the metrics, each of which takes a scope, predictions and targets. */
final class LossCalls {
  private final Run run;
  private final Lifetimes lifetimes;

  LossCalls(Run run, Lifetimes lifetimes) {
    this.run = run;
    this.lifetimes = lifetimes;
  }

  Fact loss(Invocation call) {
    lifetimes.checkArguments(call);
    lifetimes.checkRecorded(call, call.argument(0));
    Fact options = call.argumentOf("Consumer").orElse(new Setters(Map.of()));
    if (call.name().equals("crossEntropy")) {
      if (leavesUnset(options, "axis")) {
        checkLabels(call);
      }
    } else if (!call.name().equals("ctc")) {
      checkAlike(call);
    }
    Items shape = leavesUnset(options, "reduction") ? Values.items() : Items.ANY;
    return lifetimes.made(call, call.argument(0), new Array(dtype(call), shape));
  }

  @Nullable Fact metric(Invocation call) {
    if (call.argumentOf("MX").isEmpty()) {
      return null;
    }
    lifetimes.checkArguments(call);
    if (call.name().equals("rmse")) {
      checkAlike(call);
    } else {
      checkLabels(call);
    }
    return UNKNOWN;
  }

  private static boolean leavesUnset(Fact options, String setter) {
    return options instanceof Setters known && !known.calls().containsKey(setter);
  }

  private static Value dtype(Invocation call) {
    Text wide = Values.dtype(DType.FLOAT64);
    if (Values.type(call.argument(1)).dtype() instanceof Text given) {
      return given.equals(wide) ? wide : Values.dtype(DType.FLOAT32);
    }
    return Open.UNKNOWN;
  }

  /** They are classes, or else have the shape of the scores. */
  private void checkLabels(Invocation call) {
    Items scores = Values.type(call.argument(1)).shape();
    Items labels = Values.type(call.argument(2)).shape();
    Items classes = Lists.slice(scores, 0, -1);
    if (scores.hasKnownLength()
        && Values.differ(labels, scores)
        && Values.differ(labels, classes)) {
      object(call, "labels of shape " + classes + ", a class for each row of scores");
    }
  }

  private void checkAlike(Invocation call) {
    Items predictions = Values.type(call.argument(1)).shape();
    if (Values.differ(Values.type(call.argument(2)).shape(), predictions)) {
      object(call, "targets of shape " + predictions + ", since nothing is broadcast");
    }
  }

  private void object(Invocation call, String rule) {
    run.report(
        Finding.Tag.SHAPE,
        call.tree(),
        "%s needs %s, but is given %s and %s"
            .formatted(
                call.name(),
                rule,
                Values.described(run, call.argument(1)),
                Values.described(run, call.argument(2))));
  }
}
