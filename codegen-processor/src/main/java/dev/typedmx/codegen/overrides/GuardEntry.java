package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an override file's {@code guards}.
 *
 * <p>{@code operators}, {@code having} and {@code except} select by an operator's own name, and the
 * rules hold for its aliases too. {@code let} names expressions for the entry's rules. Rules add up
 * across entries. They run in order, except that those on values run last.
 *
 * <p>A rule is {@code CLAIM}, then perhaps {@code if CONDITION}, then perhaps {@code for NAME in
 * ITEMS}. The items are a list, {@code range(n)}, {@code inputs} or {@code outputs}. To show words
 * in its place, write {@code {"rule": ..., "says": ...}}; they follow "OPERATOR needs". Expressions
 * are a small part of Python:
 *
 * <ul>
 *   <li>A parameter's native name: Its value, or else the library's default: a number, a boolean
 *       (also 0 or 1), a text or a list. A nested tuple is flat.
 *   <li>An input's native name: The array at its declared place. Where an earlier input may be
 *       absent, use {@code inputs[i]}.
 *   <li>{@code inputs[i]}, {@code outputs[i]}, {@code out}: An array by its place; -1 is the last.
 *       Outputs are those that the caller gives, and {@code out} is the first.
 *   <li>{@code a.shape}, {@code a.ndim}, {@code a.size}: What they are in NumPy.
 *   <li>{@code a.dtype}, {@code a.stype}, {@code a.floating}: A text such as {@code 'int32'};
 *       {@code 'default'}, {@code 'csr'} or {@code 'row_sparse'}; and a boolean.
 *   <li>{@code a.values}, {@code a.values[i]}, {@code a.values[:, i]}: All values, or those at one
 *       position of the first or the last axis, for comparisons, {@code min} and {@code max}. This
 *       waits for the array.
 *   <li>{@code list[i]}, {@code list[i:j]}: An entry or a slice. An entry that is not there is NaN,
 *       which is less than, equal to and greater than nothing.
 *   <li>{@code < <= > >= == !=}, {@code x in (a, b)}: Comparisons, which chain. Between a list and
 *       a number they must hold for every entry.
 *   <li>{@code + - * / // %}, {@code and or not}: Arithmetic on doubles, and logic.
 *   <li>{@code len}, {@code min}, {@code max}, {@code product}, {@code abs}: Of a list; {@code min}
 *       and {@code max} also of two numbers, and {@code abs} of one.
 *   <li>{@code are_axes(list, ndim)}: The entries are axes of such an array, and none comes twice.
 *   <li>{@code given(x)}: The array is there, or the parameter is not {@code None}.
 *   <li>{@code a.recorded}: The scope is recording, and a gradient will flow back to the array.
 *   <li>{@code eager}: The call is computed now: it is not traced, nor a node that a model may
 *       compile.
 *   <li>{@code in_training}: The scope is in training mode.
 *   <li>{@code a is b}: They are one array.
 *   <li>{@code text(p)}, {@code True}, {@code False}: A parameter's text as it was given; and the
 *       two booleans.
 *   <li>{@code never}: False for every direct call, though a graph may hold the operator.
 *   <li>{@code check(Class.method, x, ...)}: A hand-written static {@code boolean} method, named as
 *       for {@code through}. Numbers arrive as {@code double}, lists as {@code double[]}, texts as
 *       {@code String}, and {@code a.values} as the {@code NDArray}. Its rule needs a {@code says}.
 * </ul>
 *
 * <p>A rule does not apply if it names, outside {@code given}, an array that is absent or a
 * parameter that is {@code None}. Nor does it if it names the values of a traced array, or of any
 * array in a trusting scope. Its syntax, names, types and choices are checked at compile time, for
 * each operator that it selects.
 *
 * @param definitions the expressions that its rules can use by name
 */
public record GuardEntry(
    String where, Selector selector, Map<String, String> definitions, List<Rule> rules) {

  /**
   * A rule as it was written.
   *
   * @param says words to show in its place
   */
  public record Rule(String where, String text, @Nullable String says) {}

  /** This entry, less some operators. */
  public GuardEntry sparing(List<String> operators) {
    return new GuardEntry(where, selector.sparing(operators), definitions, rules);
  }

  /** This entry, less any rule with this text. */
  public GuardEntry without(String text) {
    return new GuardEntry(
        where, selector, definitions, rules.stream().filter(r -> !r.text.equals(text)).toList());
  }

  /** Reads the fields that only this kind of entry has. */
  public static GuardEntry read(Json json, Selector selector) {
    List<Rule> rules =
        rules(json.required("rules", "a list of rules").map(Json::items).orElse(List.of()));
    Map<String, String> definitions = json.optional("let").map(Json::stringFields).orElse(Map.of());
    return new GuardEntry(json.where(), selector, definitions, rules);
  }

  static List<Rule> rules(List<Json> items) {
    List<Rule> rules = new ArrayList<>();
    for (Json item : items) {
      if (item.isString()) {
        rules.add(new Rule(item.where(), item.string().orElseThrow(), null));
      } else if (item.isObject()) {
        String says = item.requiredString("says").orElse(null);
        item.requiredString("rule")
            .ifPresent(text -> rules.add(new Rule(item.where(), text, says)));
        item.refuseOtherFields();
      }
    }
    return List.copyOf(rules);
  }
}
