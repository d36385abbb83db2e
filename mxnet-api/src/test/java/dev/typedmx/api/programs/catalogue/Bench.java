package dev.typedmx.api.programs.catalogue;

import dev.typedmx.MXNetException;
import dev.typedmx.api.MX;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import dev.typedmx.api.programs.form.TypedMethod;
import dev.typedmx.api.programs.route.NativeNode;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Makes a draft's calls. */
public interface Bench {
  /** Whether a program may have the call at all. */
  boolean allows(Step step);

  /** Whether a loaded graph can state the call. */
  boolean hasNode(Step step);

  /**
   * The results of the call on copies of its operands, or none if it is refused.
   *
   * @param sofar the program that would end with it, for the report of a death
   */
  List<Tensor> attempt(Step step, Map<Integer, Tensor> values, Supplier<Program> sofar);

  /** One that makes its calls in this process. */
  static Bench in(MX mx) {
    return new Bench() {
      @Override
      public boolean allows(Step step) {
        return TypedMethod.of(step).isPresent();
      }

      @Override
      public boolean hasNode(Step step) {
        return NativeNode.of(step).isPresent();
      }

      @Override
      public List<Tensor> attempt(Step step, Map<Integer, Tensor> values, Supplier<Program> sofar) {
        try {
          return Caller.TYPED.callOnCopies(mx, step, values::get);
        } catch (IllegalArgumentException | IllegalStateException | MXNetException refused) {
          return List.of();
        }
      }
    };
  }
}
