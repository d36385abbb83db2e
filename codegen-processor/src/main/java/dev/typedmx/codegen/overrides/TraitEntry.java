package dev.typedmx.codegen.overrides;

import static java.util.Map.entry;

import dev.typedmx.codegen.facts.PackedRoute;
import dev.typedmx.codegen.facts.Trait;
import dev.typedmx.codegen.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an override file's {@code kernels}.
 *
 * <p>oneDNN keeps some arrays <em>blocked</em>: in an order of its own, in place of row-major. An
 * array that may be blocked is put back in row-major order before any call that is recorded, and
 * before any other whose operator is not known to take it.
 *
 * <p>An entry of {@code kernels} selects as a guard does, and lists {@code traits}, which decide
 * that and how else the operator is called. A trait is a constant of {@code dev.typedmx.spi.Trait}
 * in lower camel case, such as {@code blocksResult}.
 *
 * <p>An entry can also give {@code packed}: a packed function that runs the operator with no
 * parsing of text. A call takes it if every parameter that it sets is listed and plain, and
 * otherwise goes the usual way.
 *
 * <pre>{@code
 * "packed": {"function": "_npi.max", "inputs": 1, "arguments": ["axis:axis=null", "keepdims:flag=0", "null"]}
 * }</pre>
 *
 * <p>A {@code *} in {@code function} is the operator's name, less a prefix such as {@code _npi_}.
 * {@code inputs} arrays come first. Each later argument is {@code null}, a number, or {@code
 * parameter:kind}, with {@code =} and a value if the parameter is optional. The kinds are {@code
 * axis} (a tuple of one), {@code count}, {@code flag}, {@code integer} (of one digit), {@code real}
 * (for a {@code double}), {@code tuple}, {@code omitsInput} (a flag that leaves out the last input)
 * and {@code off} (a flag that must be false, and is not passed). The argument {@code onlyFloat32}
 * is a dtype that is left out and then means float32, so only such an input takes the route.
 */
public record TraitEntry(
    String where, Selector selector, List<Trait> traits, @Nullable PackedRoute packed) {
  private static final Pattern ARGUMENT =
      Pattern.compile(
          "null|onlyFloat32|\\d{1,9}|\\w+:(axis|count|flag|integer|off|omitsInput|real|tuple)(=(null|\\d{1,9}))?");
  private static final int MOST_ARGUMENTS = 16;
  private static final Map<String, Trait> SPELLINGS =
      Map.ofEntries(
          entry("stacks", Trait.STACKS),
          entry("blocksResult", Trait.BLOCKS_RESULT),
          entry("permutesResult", Trait.PERMUTES_RESULT),
          entry("spoilsShapes", Trait.SPOILS_SHAPES),
          entry("blocksWeight", Trait.BLOCKS_WEIGHT),
          entry("firstOrder", Trait.FIRST_ORDER),
          entry("flat", Trait.FLAT),
          entry("readsMode", Trait.READS_MODE),
          entry("ignoresTraining", Trait.IGNORES_TRAINING),
          entry("takesBlocked", Trait.TAKES_BLOCKED),
          entry("recordsInTraining", Trait.RECORDS_IN_TRAINING));

  /** This entry, less some operators. */
  TraitEntry sparing(List<String> operators) {
    return new TraitEntry(where, selector.sparing(operators), traits, packed);
  }

  static TraitEntry read(Json json, Selector selector) {
    List<Trait> traits = new ArrayList<>();
    Optional<Json> packed = json.optional("packed");
    Optional<Json> listed =
        packed.isPresent() ? json.optional("traits") : json.required("traits", "a list");
    for (Json item : listed.map(Json::items).orElse(List.of())) {
      Trait trait = SPELLINGS.get(item.string().orElse(""));
      if (trait != null) {
        traits.add(trait);
      } else {
        item.expected("one of " + new TreeSet<>(SPELLINGS.keySet()));
      }
    }
    return new TraitEntry(
        json.where(), selector, List.copyOf(traits), packed.map(TraitEntry::route).orElse(null));
  }

  private static PackedRoute route(Json json) {
    String function = json.requiredString("function").orElse("");
    int inputs = json.required("inputs", "a number").flatMap(Json::integer).orElse(1);
    List<String> arguments = new ArrayList<>();
    for (Json item : json.required("arguments", "a list").map(Json::items).orElse(List.of())) {
      String text = item.string().orElse("null");
      if (!ARGUMENT.matcher(text).matches()) {
        item.expected(
            "null, a number, or a parameter with its kind and any default, as in \"axis:axis=null\"");
      }
      arguments.add(text);
    }
    if (inputs < 1 || inputs + arguments.size() > MOST_ARGUMENTS) {
      json.expected("at least one input, and at most " + MOST_ARGUMENTS + " with the arguments");
    }
    json.refuseOtherFields();
    return new PackedRoute(function, inputs, List.copyOf(arguments));
  }
}
