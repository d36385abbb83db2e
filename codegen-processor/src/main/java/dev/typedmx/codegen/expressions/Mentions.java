package dev.typedmx.codegen.expressions;

import dev.typedmx.codegen.expressions.Expression.Call;
import dev.typedmx.codegen.expressions.Expression.Choice;
import dev.typedmx.codegen.expressions.Expression.Each;
import dev.typedmx.codegen.expressions.Expression.Literal;
import dev.typedmx.codegen.expressions.Expression.Name;
import dev.typedmx.codegen.expressions.Expression.Property;
import dev.typedmx.codegen.report.Spelling;
import dev.typedmx.codegen.shapes.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers what some expressions depend on, and throws {@link BadRule} for what means nothing. */
public final class Mentions {
  private final Function<String, @Nullable Definition> lookup;
  private final Set<String> arguments = new LinkedHashSet<>();
  private final Set<String> definitions = new LinkedHashSet<>();
  private final Set<String> texts = new LinkedHashSet<>();
  private final Set<String> expanding = new HashSet<>();
  private boolean readsDtypes;

  public Mentions(Function<String, @Nullable Definition> lookup) {
    this.lookup = lookup;
  }

  /** The names that are no variable and no definition. */
  public Set<String> arguments() {
    return arguments;
  }

  public Set<String> definitions() {
    return definitions;
  }

  public boolean readsDtypes() {
    return readsDtypes;
  }

  public Set<String> texts() {
    return texts;
  }

  public Mentions add(Expression expression, List<String> variables) {
    if (expression instanceof Literal literal && literal.value() instanceof Text text) {
      texts.add(text.text());
    } else if (expression instanceof Name name) {
      if (!variables.contains(name.name())
          && !expand(name.name(), 0)
          && !name.name().equals(Evaluator.UNKNOWN)) {
        arguments.add(name.name());
      }
    } else if (expression instanceof Property property) {
      if (!Functions.PROPERTIES.contains(property.name())) {
        throw new BadRule(
            "asks an array for \"" + property.name() + "\"",
            Spelling.advice(property.name(), Functions.PROPERTIES));
      }
      readsDtypes |= property.name().equals("dtype") || property.name().equals("floating");
      add(property.array(), variables);
    } else if (expression instanceof Choice choice) {
      add(choice.chosen(), variables)
          .add(choice.condition(), variables)
          .add(choice.other(), variables);
    } else if (expression instanceof Each each) {
      List<String> inner = new ArrayList<>(variables);
      inner.add(each.variable());
      add(each.entry(), inner).add(each.items(), variables).add(each.condition(), inner);
    } else if (expression instanceof Call call) {
      check(call);
      for (Expression argument : call.arguments()) {
        add(argument, variables);
      }
    }
    return this;
  }

  private void check(Call call) {
    String function = call.function();
    int count = call.arguments().size();
    List<Integer> arities = Functions.ARITIES.get(function);
    if (Signs.isSign(function) || (arities == null && expand(function, count))) {
      return;
    }
    if (arities == null) {
      throw new BadRule(
          "calls \"" + function + "\"", Spelling.advice(function, Functions.ARITIES.keySet()));
    }
    if (!arities.contains(count)) {
      throw new BadRule("gives " + function + " " + count + " arguments");
    }
    if ((function.equals("sent") || function.equals("whole"))
        && !(call.arguments().get(0) instanceof Name)) {
      throw new BadRule("gives " + function + " an expression", "name a parameter");
    }
  }

  /** Whether the name is a definition's. */
  private boolean expand(String name, int count) {
    Definition definition = lookup.apply(name);
    if (definition == null) {
      return false;
    }
    if (definition.parameters().size() != count) {
      throw new BadRule("gives " + name + " " + count + " arguments", "see its \"let\"");
    }
    if (!expanding.add(name)) {
      throw new BadRule("defines \"" + name + "\" by itself", "use another name");
    }
    if (definitions.add(name)) {
      add(definition.body(), definition.parameters());
    }
    expanding.remove(name);
    return true;
  }
}
