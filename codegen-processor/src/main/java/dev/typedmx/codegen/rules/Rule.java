package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.expressions.Evaluator;
import dev.typedmx.codegen.expressions.Expression;
import dev.typedmx.codegen.expressions.Parser;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What one method or operator needs of its arguments, and the types of its results. */
public final class Rule {
  /** The variable that holds a result's place. */
  public static final String PLACE = "i";

  private final Parameters parameters = new Parameters();
  private final Definitions definitions = new Definitions();
  private final List<Need> needs = new ArrayList<>();
  private final List<Expression> shapes = new ArrayList<>();
  private final List<Expression> dtypes = new ArrayList<>();
  private @Nullable Expression count;
  private String name = "";
  private int returned = -1;

  private Rule() {}

  /** Reads the {@linkplain Line lines} of a {@code @ShapeRule}. It throws if they are malformed. */
  public static Rule parse(List<String> lines) {
    Rule rule = new Rule();
    for (String line : lines) {
      rule.read(line.split("\t", -1));
    }
    return rule;
  }

  /** The expressions between braces in a need's wording. */
  public static List<String> blanks(String wording) {
    return Need.BLANK.matcher(wording).results().map(blank -> blank.group(1)).toList();
  }

  private void read(String[] fields) {
    Line line = Line.valueOf(fields[0]);
    switch (line) {
      case NAME -> name = fields[1];
      case RETURNS -> returned = Integer.parseInt(fields[1]);
      case LET -> definitions.add(fields[1], fields[2]);
      case NEED, GUARD ->
          needs.add(new Need(fields[1], Parser.claim(fields[2]), fields[3], line == Line.GUARD));
      case SHAPE -> shapes.add(Parser.expression(fields[1]));
      case DTYPE -> dtypes.add(Parser.expression(fields[1]));
      case RESULTS -> count = Parser.expression(fields[1]);
      default -> parameters.read(line, fields);
    }
  }

  /** The place of the argument that the method returns, unless {@code out} names another array. */
  public OptionalInt returnedArgument() {
    return returned < 0 ? OptionalInt.empty() : OptionalInt.of(returned);
  }

  /**
   * Judges a call of a method.
   *
   * @param arguments those by position, without the lambda of options
   * @param settings the setters that the lambda calls, in order
   * @param complete whether it is known to call no others
   */
  public Outcome apply(List<Value> arguments, List<Setting> settings, boolean complete) {
    BoundCall call = new BoundCall(parameters, definitions).with(arguments, settings, complete);
    Evaluator evaluator = new Evaluator(call);
    Objection objection = objection(call, evaluator);
    boolean tells = objection == null && !call.hasEmptyInput();
    if (count == null) {
      Value result = returned >= 0 && returned < arguments.size() ? arguments.get(returned) : null;
      return new Outcome(
          result instanceof Array ? result : tells ? result(0, evaluator) : Array.ANY, objection);
    }
    return new Outcome(results(evaluator.value(count, Map.of()), tells, evaluator), objection);
  }

  /**
   * Judges a node of a graph. The result is always a list.
   *
   * @param texts its parameters, by their native names
   * @param outputs how many of its outputs are wanted
   */
  public Outcome applyToNode(List<? extends Value> inputs, Map<String, String> texts, int outputs) {
    BoundCall call = new BoundCall(parameters, definitions).with(inputs, texts);
    Evaluator evaluator = new Evaluator(call);
    Objection objection = objection(call, evaluator);
    boolean tells = objection == null && !call.hasEmptyInput();
    return new Outcome(results(Size.of(outputs), tells, evaluator), objection);
  }

  /** The library has no one way with empty arrays, so only the guards speak of them. */
  private @Nullable Objection objection(BoundCall call, Evaluator evaluator) {
    boolean empty = call.hasEmptyInput();
    for (Need need : needs) {
      Optional<Objection> objection =
          empty && !need.isGuard() ? Optional.empty() : need.check(name, call, evaluator);
      if (objection.isPresent()) {
        return objection.get();
      }
    }
    return null;
  }

  private Items results(Value number, boolean tells, Evaluator evaluator) {
    List<Value> results = new ArrayList<>(Lists.repeated(Array.ANY, number).entries());
    for (int i = 0; tells && i < results.size() && results.get(i) != Open.GAP; i++) {
      results.set(i, result(i, evaluator));
    }
    return new Items(results);
  }

  private Array result(int place, Evaluator evaluator) {
    Value shape = part(shapes, place, evaluator);
    return new Array(
        part(dtypes, place, evaluator), shape instanceof Items list ? list : Items.ANY);
  }

  private static Value part(List<Expression> parts, int place, Evaluator evaluator) {
    return parts.isEmpty()
        ? Open.UNKNOWN
        : evaluator.value(
            parts.get(Math.min(place, parts.size() - 1)), Map.of(PLACE, Size.of(place)));
  }
}
