package dev.typedmx.codegen.shaping;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.overrides.ShapeEntry;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.NativeArgument;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a rule is about: a method, or an operator as a graph holds it.
 *
 * @param operator null for a composite
 */
record Subject(@Nullable Declaration operator, @Nullable Method method) {
  String label() {
    return method == null ? operatorName() : method.route();
  }

  /** Whether a method has no such argument, so that its hand-written body may fill it in. */
  boolean leavesToBody(String key) {
    return !body().isEmpty() && arguments().stream().noneMatch(a -> a.key().equals(key));
  }

  String operatorName() {
    return operator == null ? "" : operator.name();
  }

  /** Such as {@code np.linalg.svd}. */
  String path() {
    return method == null ? "" : method.route().replace("()", "");
  }

  String body() {
    String through = method == null ? null : method.signature().through();
    return through == null ? "" : through;
  }

  List<NativeArgument> declared() {
    return operator == null ? List.of() : operator.arguments();
  }

  List<Argument> arguments() {
    return method == null ? List.of() : method.signature().arguments();
  }

  /** The declared inputs that have a fixed place. */
  List<String> singleInputs() {
    return declared().stream()
        .filter(argument -> argument.type().isInput())
        .takeWhile(argument -> !argument.type().isList())
        .map(NativeArgument::name)
        .toList();
  }

  /** All that a rule can name. */
  Set<String> names() {
    Set<String> names = new LinkedHashSet<>(singleInputs());
    declared().stream().filter(a -> !a.type().isInput()).forEach(a -> names.add(a.name()));
    arguments().forEach(argument -> names.add(argument.key()));
    if (method != null) {
      method.signature().presets().stream().map(Preset::key).forEach(names::add);
      if (method.signature().body() != null) {
        names.addAll(method.signature().body().literals().keySet());
      }
    }
    names.add("inputs");
    return names;
  }

  /** Whether an entry is about this method itself. */
  boolean isNamedBy(ShapeEntry entry) {
    return (matches(entry.methods(), path()) || matches(entry.bodies(), body())) && passes(entry);
  }

  boolean hasOperatorOf(ShapeEntry entry) {
    return matches(entry.operators(), operatorName()) && passes(entry);
  }

  private boolean passes(ShapeEntry entry) {
    return !matches(entry.except(), operatorName())
        && !matches(entry.except(), path())
        && (entry.having() == null || names().contains(entry.having()));
  }

  private static boolean matches(List<Glob> globs, String name) {
    for (Glob glob : globs) {
      if (!name.isEmpty() && glob.match(name).isPresent()) {
        return true;
      }
    }
    return false;
  }
}
