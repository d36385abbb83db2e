package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.overrides.ArgumentEdit;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Probe;
import java.util.List;
import java.util.Map;

/** Decides the form of a method's result from the outputs that the probe saw. */
final class ResultResolver {
  private ResultResolver() {}

  static Result resolve(
      Declaration operator, Form form, List<Preset> presets, List<Argument> callerSets) {
    Result stated = form.returns();
    if (stated != null) {
      return stated;
    }
    Probe probe = operator.probe();
    if (probe == null) {
      return new Result.Arrays();
    }
    List<String> outputs = probe.outputs();
    for (Probe variant : probe.variants()) {
      if (variant.outputs().size() == probe.outputs().size()) {
        continue;
      }
      for (Map.Entry<String, String> change : variant.params().entrySet()) {
        if (!isFixed(change.getKey(), form, presets, callerSets)) {
          return new Result.Arrays();
        }
        if (presets.contains(new Preset.Text(change.getKey(), change.getValue()))) {
          outputs = variant.outputs();
        }
      }
    }
    return switch (outputs.size()) {
      case 0 -> new Result.Nothing();
      case 1 -> new Result.Array();
      default ->
          new Result.Parts(null, outputs.stream().map(name -> new Result.Part(name, "")).toList());
    };
  }

  /** Whether the parameter has the same value in every call of the method. */
  private static boolean isFixed(
      String key, Form form, List<Preset> presets, List<Argument> callerSets) {
    boolean preset =
        presets.stream().anyMatch(p -> p instanceof Preset.Text && p.key().equals(key));
    return (preset || form.edit(key).use() instanceof ArgumentEdit.Use.Hidden)
        && callerSets.stream().noneMatch(a -> a.key().equals(key) || a.sets().containsKey(key));
  }
}
