package dev.typedmx.api.programs.route;

import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.oracle.Reference;
import java.util.List;
import java.util.Locale;

/** A way to run a program, in the order in which they are tried. */
public enum Route {
  /** Each call on new copies of its operands. */
  COPIED,
  /** Each call of the reference, against NumPy's answer. */
  NUMPY,
  EAGER,
  /** Recorded in inference mode, with gradients. */
  RECORDED,
  /** Recorded in training mode, with gradients and moving statistics. */
  TRAINING,
  /** Recorded in float64. */
  FLOAT64,
  /** Traced, then predicted. */
  TRACED,
  /** Traced, exported and loaded, then warmed on other inputs and predicted. */
  EXPORTED,
  /** Traced, then run by {@code forward} and recorded. */
  FORWARD,
  /** Written as the graph that Python would export and loaded, then warmed and predicted. */
  LOADED,
  /** That graph, run by {@code forward} and recorded. */
  LOADED_FORWARD;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static Route of(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  boolean isTraced() {
    return this == TRACED || this == EXPORTED || this == FORWARD;
  }

  boolean isLoaded() {
    return this == LOADED || this == LOADED_FORWARD;
  }

  boolean isWarmed() {
    return this == EXPORTED || this == LOADED;
  }

  boolean records() {
    return this == RECORDED
        || this == TRAINING
        || this == FLOAT64
        || this == FORWARD
        || this == LOADED_FORWARD;
  }

  /** Whether it can take a program, given in this route's form. */
  public boolean suits(Program program) {
    boolean learns = !program.learners().isEmpty();
    boolean hasData = program.inputs().stream().anyMatch(input -> input.role() == Input.Role.DATA);
    return switch (this) {
      case COPIED, NUMPY, EAGER -> true;
      case RECORDED, TRAINING -> learns || program.dependsOnMode();
      case FLOAT64 -> learns && program.steps().stream().allMatch(Reference::hasFloat64Kernel);
      case TRACED, EXPORTED, FORWARD ->
          hasData && (learns || !records()) && ProgramModels.canTrace();
      // On integers, a native node need not mean what its typed method does.
      case LOADED, LOADED_FORWARD ->
          hasData
              && program.inputs().stream()
                  .allMatch(in -> in.dtype().isFloatingPoint() || in.role() == Input.Role.POSITIONS)
              && (learns || !records())
              && program.steps().stream().allMatch(step -> NativeNode.of(step).isPresent());
    };
  }

  /** A program that no mode changes is recorded in only one, if both are asked for. */
  boolean repeatsAnother(Program program, List<Route> routes) {
    return (this == RECORDED || this == TRAINING)
        && routes.containsAll(List.of(RECORDED, TRAINING))
        && !program.dependsOnMode()
        && trains(program) != program.prefersTraining();
  }

  /** The program as this route has it. */
  public Program formOf(Program program) {
    return isLoaded()
        ? NativeNode.asLoaded(program)
        : this == FLOAT64 || this == NUMPY ? program.widened() : program;
  }

  boolean trains(Program program) {
    return switch (this) {
      case TRAINING -> true;
      case FLOAT64 -> program.prefersTraining();
      case FORWARD, LOADED_FORWARD -> program.trainsAsModel();
      default -> false;
    };
  }
}
