package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Bool;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Lambda;
import dev.typedmx.codegen.checker.facts.Fact.Made;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The few methods of the JDK that values are followed through. Null for the others. */
final class JdkCalls {
  private JdkCalls() {}

  static @Nullable Fact call(Invocation call) {
    Fact first = call.argument(0);
    return switch (call.owner() + "." + call.name()) {
      case "java.util.List.of" -> list(call);
      case "java.util.Map.of" ->
          new Made("of", call.arguments().stream().map(Containers::shared).toList());
      case "java.util.Arrays.asList" ->
          first instanceof JavaArray && call.trees().size() > 1 ? first : null;
      case "java.util.Objects.requireNonNull", "java.lang.Math.toIntExact" -> first;
      case "java.lang.Math.min", "java.lang.Math.max" -> extreme(call);
      default ->
          call.receiver() instanceof Sequence || call.receiver() instanceof Each
              ? read(call)
              : null;
    };
  }

  private static @Nullable Fact list(Invocation call) {
    List<Fact> entries =
        call.method().isVarArgs() ? Containers.entries(call.argument(0)) : call.arguments();
    return entries == null ? null : new Sequence(entries.stream().map(Containers::shared).toList());
  }

  private static @Nullable Fact extreme(Invocation call) {
    if (call.argument(0) instanceof Int a && call.argument(1) instanceof Int b) {
      Value chosen =
          call.name().equals("min")
              ? Numbers.min(a.size(), b.size())
              : Numbers.max(a.size(), b.size());
      return Int.of(chosen);
    }
    return null;
  }

  private static @Nullable Fact read(Invocation call) {
    Fact container = call.receiver();
    List<Fact> entries = Containers.entries(container);
    return switch (call.name()) {
      case "get" -> Containers.entry(container, call.argument(0));
      case "getFirst" -> Containers.entry(container, Int.of(0));
      case "next" -> Containers.anyEntry(container);
      case "iterator", "values" -> new Each(Containers.anyEntry(container));
      case "size" -> entries == null ? UNKNOWN : Int.of(entries.size());
      case "isEmpty" -> entries == null ? UNKNOWN : new Bool(entries.isEmpty());
      case "hasNext" -> UNKNOWN;
      case "forEach" -> {
        if (call.owner().equals("java.lang.Iterable")
            && call.argument(0) instanceof Lambda action) {
          var unused = action.function().apply(List.of(Containers.anyEntry(container)));
        }
        yield null;
      }
      default -> null;
    };
  }
}
