package dev.typedmx.codegen.expressions;

import dev.typedmx.codegen.expressions.Expression.Call;
import dev.typedmx.codegen.expressions.Expression.Choice;
import dev.typedmx.codegen.expressions.Expression.Each;
import dev.typedmx.codegen.expressions.Expression.Literal;
import dev.typedmx.codegen.expressions.Expression.Name;
import dev.typedmx.codegen.expressions.Expression.Property;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Real;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Works out expressions for one call. Whatever is made of an absent argument is absent too, unless
 * {@code given} asks about it or it is in a branch that is not taken.
 */
public final class Evaluator {
  /** The name of what a rule does not tell. */
  public static final String UNKNOWN = "unknown";

  private final Arguments arguments;
  private final Map<String, Value> defined = new HashMap<>();

  public Evaluator(Arguments arguments) {
    this.arguments = arguments;
  }

  /** The variables for which a claim is known to be false, if it is for some. */
  public Optional<Map<String, Value>> counterexample(Each claim) {
    for (Value item : Items.from(value(claim.items(), Map.of())).entries()) {
      Map<String, Value> variables = Map.of(claim.variable(), item);
      if (item != Open.GAP
          && value(claim.condition(), variables).isTrue()
          && value(claim.entry(), variables).isFalse()) {
        return Optional.of(variables);
      }
    }
    return Optional.empty();
  }

  public Value value(Expression expression, Map<String, Value> variables) {
    if (expression instanceof Literal literal) {
      return literal.value();
    }
    if (expression instanceof Name name) {
      Value variable = variables.get(name.name());
      return variable != null ? variable : named(name.name());
    }
    if (expression instanceof Property property) {
      Value array = value(property.array(), variables);
      return array.mayBeAbsent() ? array : Functions.property(array, property.name());
    }
    if (expression instanceof Choice choice) {
      return choose(choice, variables);
    }
    return expression instanceof Each each
        ? each(each, variables)
        : call((Call) expression, variables);
  }

  private Value named(String name) {
    Value value = defined.get(name);
    if (value == null) {
      Definition definition = arguments.definition(name);
      value =
          definition != null
              ? value(definition.body(), Map.of())
              : name.equals(UNKNOWN) ? Open.UNKNOWN : arguments.value(name);
      defined.put(name, value);
    }
    return value;
  }

  private Value choose(Choice choice, Map<String, Value> variables) {
    Value condition = value(choice.condition(), variables);
    if (condition.isTrue()) {
      return value(choice.chosen(), variables);
    }
    Value other = value(choice.other(), variables);
    return condition.isFalse() || condition == Open.NONE
        ? other
        : Value.join(value(choice.chosen(), variables), other);
  }

  private Value each(Each each, Map<String, Value> outer) {
    Value items = value(each.items(), outer);
    if (items.mayBeAbsent()) {
      return items;
    }
    List<Value> entries = new ArrayList<>();
    Map<String, Value> variables = new HashMap<>(outer);
    for (Value item : Items.from(items).entries()) {
      variables.put(each.variable(), item);
      Value kept = item == Open.GAP ? item : value(each.condition(), variables);
      if (kept.isTrue()) {
        entries.add(value(each.entry(), variables));
      } else if (!kept.isFalse() && kept != Open.NONE) {
        entries.add(Open.GAP);
      }
    }
    return new Items(entries);
  }

  private Value call(Call call, Map<String, Value> variables) {
    String function = call.function();
    Expression first = call.arguments().get(0);
    if (function.equals("given")) {
      return given(first, variables);
    }
    if (first instanceof Name name && (function.equals("sent") || function.equals("whole"))) {
      return function.equals("sent")
          ? arguments.isSent(name.name())
          : arguments.isWhole(name.name());
    }
    List<Value> values = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      values.add(value(argument, variables));
    }
    Definition definition = arguments.definition(function);
    if (definition != null && !definition.parameters().isEmpty()) {
      Map<String, Value> bound = new HashMap<>();
      for (int i = 0; i < values.size(); i++) {
        bound.put(definition.parameters().get(i), values.get(i));
      }
      return value(definition.body(), bound);
    }
    for (Open absent : List.of(Open.NONE, Open.PERHAPS)) {
      if (values.contains(absent)) {
        return absent;
      }
    }
    Value result =
        Signs.isSign(function) ? Signs.apply(function, values) : Functions.apply(function, values);
    boolean ofInputs = first instanceof Name name && name.name().equals("inputs");
    if (ofInputs && function.equals("[i]")) {
      return result instanceof Real ? Open.NONE : result == Open.UNKNOWN ? Open.PERHAPS : result;
    }
    return result;
  }

  private Value given(Expression argument, Map<String, Value> variables) {
    Value value = value(argument, variables);
    // An unknown entry of a tuple may be None, but an argument cannot be set to null.
    boolean direct =
        argument instanceof Name name
            && !variables.containsKey(name.name())
            && arguments.definition(name.name()) == null;
    return value == Open.PERHAPS || (value == Open.UNKNOWN && !direct)
        ? Open.UNKNOWN
        : Value.of(value != Open.NONE && !Real.MISSING.equals(value));
  }
}
