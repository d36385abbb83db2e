package dev.typedmx.internal.api.training;

import static dev.typedmx.internal.api.steps.StepScope.unnotedShape;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.CtcLossOptions.BlankLabel;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.Scopes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Connectionist temporal classification, in Gluon's layout: batch first, and the blank last. */
public record Ctc(@Nullable NDArray logitLengths, @Nullable NDArray labelLengths) {
  private static final int PADDING = -1;

  public Terms terms(StepScope s, NDArray logits, NDArray labels) {
    Shape shape = unnotedShape(logits);
    Shape texts = unnotedShape(labels);
    if (shape.ndim() != 3 || texts.ndim() != 2 || shape.get(0) != texts.get(0)) {
      throw new IllegalArgumentException(
          "ctc needs logits of shape (n, steps, classes + 1) and labels of shape (n, length), but they have %s and %s"
              .formatted(shape, texts));
    }
    Targets.checkNotEmpty("logits", logits);
    Targets.checkNotEmpty("labels", labels);
    NDArray steps = lengths(s, "logitLengths", logitLengths, shape);
    NDArray symbols = lengths(s, "labelLengths", labelLengths, shape);
    if (!ValueChecks.areSkippedIn(s) && !Scopes.isTracing(s)) {
      checkAlignable(shape, labels);
    }
    // The kernel has float32 alone.
    NDArray loss =
        s.nd.ctcLoss(
            s.np.swapaxes(s.cast(logits, DType.FLOAT32), 0, 1),
            s.cast(labels, DType.FLOAT32),
            o -> {
              o.blankLabel(BlankLabel.LAST);
              if (steps != null) {
                o.dataLengths(steps);
              }
              if (symbols != null) {
                o.labelLengths(symbols);
              }
            });
    return new Terms(s.as(loss, Targets.workingType(logits)));
  }

  private static @Nullable NDArray lengths(
      StepScope s, String name, @Nullable NDArray lengths, Shape logits) {
    if (lengths == null) {
      return null;
    }
    Targets.checkShape(name, lengths, Shape.of(logits.get(0)), "one for each sample");
    return s.cast(lengths, DType.FLOAT32);
  }

  /** Of a label that no path spells, the kernel's loss is 0 in place of infinity. */
  private void checkAlignable(Shape logits, NDArray labels) {
    int width = Math.toIntExact(labels.shape().get(1));
    double[] all = labels.toDoubleArray();
    double[] steps = read("logitLengths", logitLengths, 1, logits.get(1));
    double[] symbols = read("labelLengths", labelLengths, 0, width);
    for (int row = 0; row < logits.get(0); row++) {
      int length = symbols == null ? width : (int) symbols[row];
      while (symbols == null && length > 0 && all[row * width + length - 1] == PADDING) {
        length--;
      }
      long needed =
          stepsToSpell(
              row, Arrays.copyOfRange(all, row * width, row * width + length), logits.get(2) - 1);
      long given = steps == null ? logits.get(1) : (long) steps[row];
      if (needed > given) {
        throw new IllegalArgumentException(
            "labels[%s] needs %s steps, with a blank between repeats, but its logits have %s"
                .formatted(row, needed, given));
      }
    }
  }

  private static long stepsToSpell(int row, double[] text, long blank) {
    long needed = text.length;
    for (int i = 0; i < text.length; i++) {
      if (!Targets.isClass(text[i], blank)) {
        throw new IllegalArgumentException(
            "labels must be whole numbers below the blank, %s, with -1 only as padding at the end, but labels[%s, %s] is %s"
                .formatted(blank, row, i, text[i]));
      }
      needed += i > 0 && text[i] == text[i - 1] ? 1 : 0;
    }
    return needed;
  }

  private static double @Nullable [] read(
      String name, @Nullable NDArray lengths, long least, long most) {
    return lengths == null
        ? null
        : Targets.read(
            name,
            lengths,
            "whole numbers from %s to %s".formatted(least, most),
            value -> value >= (double) least && Targets.isClass(value, most + 1));
  }
}
