package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.expressions.Arguments;
import dev.typedmx.codegen.expressions.Definition;
import dev.typedmx.codegen.rules.Line.Kind;
import dev.typedmx.codegen.rules.Objection.Fact;
import dev.typedmx.codegen.rules.Parameters.Parameter;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Real;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One call's inputs and parameters, by their native names. */
final class BoundCall implements Arguments {
  private static final String INPUTS = "inputs";

  private final Parameters parameters;
  private final Definitions definitions;
  private final Map<String, Value> sent;
  private Items inputs = Items.EMPTY;

  BoundCall(Parameters parameters, Definitions definitions) {
    this.parameters = parameters;
    this.definitions = definitions;
    this.sent = new HashMap<>(parameters.presets);
  }

  /** Binds a call of a method. */
  BoundCall with(List<Value> arguments, List<Setting> settings, boolean complete) {
    List<Parameter> positional = parameters.positional;
    for (int i = 0; i < positional.size(); i++) {
      int end = i + 1 == positional.size() ? arguments.size() : i + 1;
      send(
          positional.get(i),
          end > arguments.size()
              ? List.of(Open.UNKNOWN)
              : arguments.subList(Math.min(i, end), end));
    }
    for (Setting setting : settings) {
      set(setting);
    }
    for (Parameter option : complete ? List.<Parameter>of() : parameters.options) {
      forget(option);
    }
    for (Map.Entry<String, String> count : parameters.counts.entrySet()) {
      sent.put(count.getKey(), Items.from(value(count.getValue())).length());
    }
    gatherInputs();
    return this;
  }

  /** Binds a node of a graph. */
  BoundCall with(List<? extends Value> arrays, Map<String, String> texts) {
    texts.forEach((key, text) -> sent.put(key, ParameterText.read(text)));
    inputs = arrays(new Items(List.copyOf(arrays)));
    return this;
  }

  /** An input and a parameter may have setters of one name. */
  private void set(Setting setting) {
    List<Parameter> named = new ArrayList<>();
    for (Parameter option : parameters.options) {
      boolean clears = setting.setter().equals(option.name() + "None");
      if (setting.arguments().contains(Open.PERHAPS)
          && (clears || setting.setter().equals(option.name()))) {
        forget(option);
      } else if (clears) {
        sent.put(option.key(), Open.NONE);
      } else if (setting.setter().equals(option.name())) {
        named.add(option);
      }
    }
    boolean array = !setting.arguments().isEmpty() && setting.arguments().get(0) instanceof Array;
    for (Parameter option : named) {
      if (named.size() == 1 || array == (option.kind() == Kind.ARRAY)) {
        send(option, setting.arguments());
      }
    }
  }

  private void forget(Parameter option) {
    sent.put(option.key(), Open.PERHAPS);
    for (String key : option.sets().keySet()) {
      sent.put(key, Open.PERHAPS);
    }
  }

  private void send(Parameter parameter, List<Value> values) {
    Value first = values.isEmpty() || values.get(0) instanceof Open ? Open.UNKNOWN : values.get(0);
    Value value =
        switch (parameter.kind()) {
          case ARRAY -> first instanceof Array ? first : Array.ANY;
          case ARRAYS -> arrays(Items.from(first));
          case TUPLE -> values.size() == 1 ? Items.from(first) : flat(values);
          case PAIRS -> flat(Items.from(first).entries().stream().map(BoundCall::pair).toList());
          case NEGATED -> Numbers.not(first);
          case WHOLE, PLAIN ->
              first instanceof Text constant
                  ? parameters.choices.getOrDefault(
                      List.of(parameter.key(), constant.text()), first)
                  : first;
        };
    sent.put(parameter.key(), value);
    sent.putAll(parameter.sets());
  }

  private static Value pair(Value row) {
    Items halves = Items.from(row);
    return halves.entries().size() == 2 ? halves : Items.ANY;
  }

  private static Items flat(List<Value> parts) {
    List<Value> entries = new ArrayList<>();
    for (Value part : parts) {
      if (part instanceof Items list) {
        entries.addAll(list.entries());
      } else {
        entries.add(part);
      }
    }
    return new Items(entries);
  }

  private static Items arrays(Items list) {
    List<Value> arrays = new ArrayList<>();
    for (Value entry : list.entries()) {
      arrays.add(entry instanceof Array || entry == Open.GAP ? entry : Array.ANY);
    }
    return new Items(arrays);
  }

  /** Lists that share a slot are interleaved. */
  private void gatherInputs() {
    Map<Integer, List<Items>> slots = new TreeMap<>();
    for (Parameter parameter : parameters.all()) {
      Value value = sent.getOrDefault(parameter.key(), Open.NONE);
      if (parameter.slot() >= 0 && value != Open.NONE) {
        slots.putIfAbsent(parameter.slot(), new ArrayList<>());
        Objects.requireNonNull(slots.get(parameter.slot())).add(Items.from(value));
      }
    }
    List<Value> all = new ArrayList<>();
    for (List<Items> lists : slots.values()) {
      boolean even = true;
      for (Items list : lists) {
        even &= Numbers.equal(list.length(), lists.get(0).length()).isTrue();
      }
      if (!even && lists.size() > 1) {
        lists = List.of(Items.ANY);
      }
      for (int i = 0; i < lists.get(0).entries().size(); i++) {
        for (Items list : lists) {
          all.add(list.entries().get(i));
        }
      }
    }
    inputs = new Items(all);
  }

  boolean hasEmptyInput() {
    for (Value input : inputs.entries()) {
      if (input instanceof Array array && array.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** What is known of some arguments, under the names that the caller knows. */
  List<Fact> facts(Set<String> names) {
    List<Fact> facts = new ArrayList<>();
    List<String> left = new ArrayList<>(names);
    for (Parameter parameter : parameters.all()) {
      if (left.remove(parameter.key()) || (names.contains(INPUTS) && parameter.slot() >= 0)) {
        Value value = value(parameter.key());
        // A default is no part of the caller's mistake, unless the rule is about nothing else.
        if (sent.containsKey(parameter.key()) || names.size() == 1) {
          boolean negated = parameter.kind() == Kind.NEGATED;
          facts.add(new Fact(parameter.name(), negated ? Numbers.not(value) : value));
        }
      }
    }
    for (String name : left) {
      boolean node =
          parameters.positional.isEmpty() && (name.equals(INPUTS) || sent.containsKey(name));
      if (node || (parameters.places.containsKey(name) && !names.contains(INPUTS))) {
        facts.add(new Fact(name, value(name)));
      }
    }
    facts.removeIf(fact -> fact.value() instanceof Open || fact.value().equals(Array.ANY));
    return facts;
  }

  @Override
  public @Nullable Definition definition(String name) {
    return definitions.get(name);
  }

  @Override
  public Value value(String name) {
    Integer place = parameters.places.get(name);
    if (place != null) {
      Value input = Lists.entry(inputs, place);
      return input instanceof Real ? Open.NONE : input instanceof Array ? input : Open.PERHAPS;
    }
    return name.equals(INPUTS)
        ? inputs
        : sent.getOrDefault(name, parameters.defaults.getOrDefault(name, Open.NONE));
  }

  @Override
  public Value isSent(String name) {
    Value value = sent.getOrDefault(name, Open.NONE);
    return value == Open.PERHAPS ? Open.UNKNOWN : Value.of(value != Open.NONE);
  }

  @Override
  public Value isWhole(String name) {
    for (Parameter parameter : parameters.all()) {
      if (parameter.key().equals(name)) {
        return Value.of(parameter.kind() == Kind.WHOLE);
      }
    }
    return Open.UNKNOWN;
  }
}
