package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.OptionsRef;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.facts.Fact.Setter;
import dev.typedmx.codegen.checker.facts.Fact.Setters;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.rules.Objection;
import dev.typedmx.codegen.rules.Outcome;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.rules.Setting;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges the call of a generated method by its rule. */
final class Operators {
  private static final String OUT = "out";

  private final Run run;
  private final Lifetimes lifetimes;

  Operators(Run run, Lifetimes lifetimes) {
    this.run = run;
    this.lifetimes = lifetimes;
  }

  /** Notes a setter. Null if it is none, or is called from a lambda inside that of the options. */
  @Nullable Fact set(OptionsRef options, Invocation call) {
    if (options.depth() != run.depth
        || !ApiTypes.isOptions(call.type())
        || !(run.get(options.lambda()) instanceof Setters before)) {
      return null;
    }
    Map<String, Fact> calls = new LinkedHashMap<>(before.calls());
    calls.remove(call.name());
    calls.put(call.name(), new Setter(call.method(), call.arguments()));
    run.set(options.lambda(), new Setters(calls));
    return options;
  }

  Fact call(Rule rule, Invocation call) {
    lifetimes.checkUse(call);
    lifetimes.checkRecorded(call, call.receiver());
    int count = call.arguments().size();
    boolean hasOptions =
        count > 0
            && ApiTypes.name(call.parameterType(count - 1)).equals("java.util.function.Consumer");
    Fact options = hasOptions ? call.argument(--count) : new Setters(Map.of());
    Values values = new Values(run);
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      arguments.add(values.of(call.argument(i), call.parameterType(i)));
    }
    Map<String, Fact> calls = options instanceof Setters setters ? setters.calls() : Map.of();
    List<Setting> settings = new ArrayList<>();
    calls.forEach((name, fact) -> settings.add(setting(name, fact, values)));
    Outcome outcome = rule.apply(arguments, settings, options instanceof Setters);
    Objection objection = outcome.objection();
    if (objection != null) {
      Finding.Tag tag = Finding.Tag.valueOf(objection.tag().toUpperCase(Locale.ROOT));
      run.report(tag, call.tree(), objection.message(values::origin));
    }
    Fact result = result(outcome.result(), call);
    OptionalInt returned = rule.returnedArgument();
    Fact out = options instanceof Setters ? calls.get(OUT) : options;
    if (out instanceof Setter setter
        && setter.parts().get(0) instanceof ArrayFact array
        && result instanceof ArrayFact) {
      return array;
    } else if (out == null && returned.isEmpty()) {
      return lifetimes.owned(call, call.receiver(), result);
    } else if (out == null && result instanceof ArrayFact) {
      return call.argument(returned.getAsInt());
    }
    // The result may be any array that the call was given, under another name.
    call.arguments().stream()
        .filter(a -> a == options || returned.isPresent())
        .forEach(run::escape);
    return result.mapArrays(array -> array.with(Array.ANY));
  }

  private static Setting setting(String name, Fact fact, Values values) {
    if (!(fact instanceof Setter setter)) {
      return Setting.perhaps(name);
    }
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < setter.parts().size(); i++) {
      arguments.add(
          values.of(setter.parts().get(i), setter.method().getParameters().get(i).asType()));
    }
    if (setter.method().isVarArgs() && arguments.size() == 2) {
      Items all = Values.items(arguments.get(0)).plus(Items.from(arguments.get(1)));
      return new Setting(name, List.of(all));
    }
    return new Setting(name, arguments);
  }

  private static Fact result(Value value, Invocation call) {
    Function<Value, Fact> array =
        type ->
            new ArrayFact(
                type instanceof Array known ? known : Array.ANY, call.origin(), Lifetime.UNTRACKED);
    if (ApiTypes.isArray(call.type())) {
      return array.apply(value);
    }
    boolean isList = ApiTypes.name(call.type()).equals("java.util.List");
    if (!isList && !ApiTypes.isRecordOfArrays(call.type())) {
      return UNKNOWN;
    }
    return value instanceof Items items && items.hasKnownLength()
        ? new Sequence(items.entries().stream().map(array).toList())
        : new Each(array.apply(Array.ANY));
  }
}
