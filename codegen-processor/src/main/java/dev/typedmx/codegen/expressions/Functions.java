package dev.typedmx.codegen.expressions;

import static java.util.Map.entry;

import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Dtypes;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Real;
import dev.typedmx.codegen.shapes.ShapeCodes;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Subscripts;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The functions and properties that every rule has. */
final class Functions {
  static final List<String> PROPERTIES = List.of("shape", "ndim", "size", "dtype", "floating");

  /** How many arguments each can take. The first three ask about an argument, not its value. */
  static final Map<String, List<Integer>> ARITIES =
      Map.ofEntries(
          entry("given", List.of(1)),
          entry("sent", List.of(1)),
          entry("whole", List.of(1)),
          entry("text", List.of(1)),
          entry("len", List.of(1)),
          entry("list", List.of(1)),
          entry("min", List.of(1, 2)),
          entry("max", List.of(1, 2)),
          entry("sum", List.of(1)),
          entry("product", List.of(1)),
          entry("abs", List.of(1)),
          entry("all", List.of(1)),
          entry("range", List.of(1)),
          entry("are_axes", List.of(2)),
          entry("spliced", List.of(3)),
          entry("agreed", List.of(1)),
          entry("broadcast", List.of(1)),
          entry("promoted", List.of(2)),
          entry("decoded", List.of(3)),
          entry("contracted", List.of(2)));

  private Functions() {}

  /** A number has no axes, where it stands for an array. */
  static Value property(Value value, String name) {
    Array array =
        value instanceof Array known
            ? known
            : new Array(Open.UNKNOWN, Numbers.isNumber(value) ? Items.EMPTY : Items.ANY);
    return switch (name) {
      case "shape" -> array.shape();
      case "ndim" -> array.shape().length();
      case "size" -> Lists.product(array.shape());
      case "dtype" -> array.dtype();
      default -> Dtypes.isFloating(array.dtype());
    };
  }

  static Value apply(String function, List<Value> arguments) {
    Value first = arguments.get(0);
    Value last = arguments.get(arguments.size() - 1);
    Items list = Items.from(first);
    Items compared = arguments.size() == 1 ? list : new Items(arguments);
    return switch (function) {
      case "text" -> first instanceof Text ? first : Open.UNKNOWN;
      case "len" -> list.length();
      case "list" -> list;
      case "min", "max" -> extreme(function, compared);
      case "sum" -> Lists.sum(list);
      case "product" -> Lists.product(list);
      case "abs" -> Numbers.max(first, Numbers.subtract(Size.of(0), first));
      case "all" -> fold(function, list, Value.of(true), last);
      case "range" -> range(first);
      case "are_axes" -> Lists.areAxes(list, last);
      case "spliced" -> Lists.spliced(list, Items.from(arguments.get(1)), Items.from(last));
      case "agreed" -> fold(function, list, Open.UNKNOWN, last);
      case "broadcast" -> fold(function, list, Items.EMPTY, last);
      case "promoted" -> fold(function, list, Lists.entry(list, 0), last);
      case "decoded" -> ShapeCodes.decode(list, Items.from(arguments.get(1)), Items.from(last));
      case "contracted" ->
          first instanceof Text text
              ? Subscripts.contract(text.text(), Items.from(last))
              : Items.ANY;
      default -> throw new BadRule("calls \"" + function + "\"");
    };
  }

  private static Value extreme(String function, Items list) {
    double ofNone = function.equals("min") ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    return list.entries().isEmpty()
        ? new Real(ofNone)
        : fold(function, list, Lists.entry(list, 0), list);
  }

  private static Value fold(String function, Items list, Value start, Value lastArgument) {
    Value result = start;
    for (Value entry : list.entries()) {
      Value next = entry == Open.GAP ? Open.UNKNOWN : entry;
      result =
          switch (function) {
            case "min" -> Numbers.min(result, next);
            case "max" -> Numbers.max(result, next);
            case "all" -> Numbers.and(result, next);
            case "agreed" -> Lists.agreed(result, next);
            case "broadcast" -> Lists.broadcast(Items.from(result), Items.from(next));
            default -> Dtypes.promoted(result, next, Items.from(lastArgument));
          };
    }
    return result;
  }

  private static Items range(Value count) {
    Items places = Lists.repeated(Open.UNKNOWN, count);
    List<Value> numbers = new ArrayList<>();
    while (numbers.size() < places.entries().size()) {
      numbers.add(Size.of(numbers.size()));
    }
    return places.hasKnownLength() ? new Items(numbers) : places;
  }
}
