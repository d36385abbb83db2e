package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.MX;
import dev.typedmx.api.programs.form.Argument;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program in float64, with every array copied through Java. Layers and integer arithmetic
 * are computed in Java, and the rest by the library's float64 kernels, which oneDNN has no part in.
 */
public final class Reference {
  private static final Set<String> FLOAT32_ONLY =
      Set.of("instanceNorm", "lrn", "batchNormWithRelu", "interleavedMatmulSelfattQk", "khatriRao");

  private final MX mx;
  private final boolean training;
  private boolean coarse;

  public Reference(MX mx, boolean training) {
    this.mx = mx;
    this.training = training;
  }

  /** Whether the library can make the call in float64. */
  public static boolean hasFloat64Kernel(Step step) {
    return !FLOAT32_ONLY.contains(step.name());
  }

  /** Whether some call had only a float32 kernel, which is of no use to a difference quotient. */
  boolean isCoarse() {
    return coarse;
  }

  /** The results of a call, then any statistics that it moved. */
  public List<Tensor> evaluate(Step step, Function<Integer, Tensor> values) {
    Function<Integer, Tensor> wide = values.andThen(Tensor::widened);
    return switch (step.name()) {
      case "convolution", "deconvolution" -> List.of(Convolutions.of(step, wide));
      case "pooling" -> List.of(Pooling.of(step, wide.apply(step.operand(0))));
      case "batchNorm", "batchNormWithRelu" -> Normalizations.batch(step, wide, training);
      case "instanceNorm" -> List.of(Normalizations.instance(step, wide));
      case "lrn" -> List.of(Normalizations.localResponse(step, wide.apply(step.operand(0))));
      case "randomFlipLeftRight" ->
          step.real("p", 0.5) == 0
              ? List.of(wide.apply(step.operand(0)))
              : byLibrary(Step.of("nd.image.flipLeftRight", step.arguments().get(0)), wide);
      case "rnn", "rnnWithState", "rnnLstm" -> Recurrence.of(step, wide);
      default ->
          byLibrary(step, wide).stream()
              .map(result -> WholeArithmetic.corrected(step, wide, result).widened())
              .toList();
    };
  }

  /** Every array after the steps, starting from some. A statistic has its last value. */
  Map<Integer, Tensor> run(
      List<Step> steps, Map<Integer, Tensor> start, Set<Integer> positions, @Nullable Noise noise) {
    Map<Integer, Tensor> values = new HashMap<>(start);
    for (Step step : steps) {
      List<Tensor> results =
          noise == null ? evaluate(step, values::get) : disturbed(step, values, positions, noise);
      step.store(results, values);
      if (training && step.usesBatchStatistics()) {
        values.put(step.operand(3), results.get(1));
        values.put(step.operand(4), results.get(2));
      }
    }
    return values;
  }

  private List<Tensor> disturbed(
      Step step, Map<Integer, Tensor> values, Set<Integer> positions, Noise noise) {
    // Each use of an array gets errors of its own, or those of x / x would cancel.
    Map<Integer, Tensor> operands = new HashMap<>();
    Step apart =
        step.map(
            argument -> {
              List<String> items = new ArrayList<>(argument.items());
              for (int id : argument.ids()) {
                int use = -1 - operands.size();
                Tensor x = values.get(id);
                operands.put(use, positions.contains(id) ? x : noise.onOperand(step, x));
                items.set(items.indexOf(Program.name(id)), Program.name(use));
              }
              return new Argument(argument.kind(), items);
            });
    return evaluate(apart, operands::get).stream().map(y -> noise.onResult(step, y)).toList();
  }

  private List<Tensor> byLibrary(Step step, Function<Integer, Tensor> wide) {
    if (hasFloat64Kernel(step)) {
      return Caller.TYPED.callOnCopies(mx, step.widened(), wide);
    }
    coarse = true;
    return Caller.TYPED.callOnCopies(mx, step, wide.andThen(Tensor::narrowed));
  }
}
