package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Convention;
import java.util.Set;

/** Reports a method that its calling convention cannot carry. */
final class FunctionLimits {
  private static final Set<String> TORCH_TYPES =
      Set.of("NDArray", "int", "long", "double", "boolean", "String");

  private FunctionLimits() {}

  static void check(Draft draft, Report report) {
    Convention convention = draft.operator().convention();
    Signature signature = draft.signature();
    for (Argument argument : signature.arguments()) {
      boolean carried =
          switch (convention) {
            case OPERATOR -> argument.type() != Plain.BYTES;
            case COMPOSITE -> true;
            case LEGACY -> argument.type() != Plain.ARRAYS;
            case TORCH -> TORCH_TYPES.contains(argument.type().erasure());
          };
      if (!carried) {
        refuse(
            draft,
            argument.key() + " as " + argument.type().erasure(),
            "give it another \"type\"",
            report);
      }
    }
    if (signature.result() instanceof Result.Truth) {
      refuse(draft, "a boolean result", "declare a composite over it", report);
    }
    if (convention == Convention.LEGACY
        && signature.presets().stream().anyMatch(preset -> preset instanceof Preset.Device)) {
      refuse(draft, "the scope's device", "give it the \"type\" \"string\"", report);
    }
    if (convention == Convention.TORCH
        && !(signature.options().isEmpty()
            && signature.presets().isEmpty()
            && signature.into() == null
            && signature.through() == null)) {
      refuse(
          draft,
          "options, fixed values, \"into\" or \"through\"",
          "remove them, since a Torch function takes its arguments by position",
          report);
    }
  }

  private static void refuse(Draft draft, String what, String fix, Report report) {
    report.add(draft.where(), Problem.UNSENDABLE, draft.nativeName(), what, fix);
  }
}
