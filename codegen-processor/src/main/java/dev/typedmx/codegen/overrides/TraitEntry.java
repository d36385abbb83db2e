package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.model.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** One entry of an override file's {@code kernels}. */
public record TraitEntry(String where, Selector selector, List<Trait> traits) {
  private static final Map<String, Trait> SPELLINGS =
      Map.of(
          "blocksResult", Trait.BLOCKS_RESULT,
          "permutesResult", Trait.PERMUTES_RESULT,
          "spoilsShapes", Trait.SPOILS_SHAPES,
          "blocksWeight", Trait.BLOCKS_WEIGHT,
          "firstOrder", Trait.FIRST_ORDER,
          "flat", Trait.FLAT,
          "ignoresTraining", Trait.IGNORES_TRAINING,
          "takesBlocked", Trait.TAKES_BLOCKED,
          "recordsInTraining", Trait.RECORDS_IN_TRAINING);

  /** This entry, less some operators. */
  TraitEntry sparing(List<String> operators) {
    return new TraitEntry(where, selector.sparing(operators), traits);
  }

  static TraitEntry read(Json json, Selector selector) {
    List<Trait> traits = new ArrayList<>();
    for (Json item : json.required("traits", "a list").map(Json::items).orElse(List.of())) {
      Trait trait = SPELLINGS.get(item.string().orElse(""));
      if (trait != null) {
        traits.add(trait);
      } else {
        item.expected("one of " + new TreeSet<>(SPELLINGS.keySet()));
      }
    }
    return new TraitEntry(json.where(), selector, List.copyOf(traits));
  }
}
