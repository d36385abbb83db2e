package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.report.Problem;
import java.util.List;

/**
 * One entry of an override file's {@code examples}.
 *
 * @param why what the example shows, which the reader sees too
 * @param methods select methods by their paths, such as {@code np.linalg.svd}
 * @param given statements that come before the calls
 * @param calls lists of arguments, each for the overload that takes it
 * @param shows expressions to print after each call, in place of its result
 * @param skip whether it takes the examples of earlier entries away
 * @param excused whether it was written for another version, and may match nothing
 */
public record ExampleEntry(
    String where,
    String why,
    List<Glob> methods,
    List<Glob> except,
    List<String> given,
    List<String> calls,
    List<String> shows,
    boolean skip,
    boolean excused) {

  /** This entry, as one for another version. */
  ExampleEntry adapted() {
    return new ExampleEntry(where, why, methods, except, given, calls, shows, skip, true);
  }

  static ExampleEntry read(Json item) {
    Json json =
        item.optional("methods").flatMap(Json::firstString).map(item::labelled).orElse(item);
    ExampleEntry entry =
        new ExampleEntry(
            json.where(),
            OverrideReader.why(json),
            OverrideReader.globs(json, "methods"),
            OverrideReader.globs(json, "except"),
            json.strings("given").orElse(List.of()),
            json.strings("calls").orElse(List.of()),
            json.strings("shows").orElse(List.of()),
            json.bool("skip").orElse(false),
            false);
    json.refuseOtherFields();
    if (entry.methods.isEmpty()) {
      json.report(Problem.MISSING_FIELD, "methods", "a list of the methods that it is about");
    }
    if (entry.calls.isEmpty() && !entry.skip) {
      json.report(Problem.MISSING_FIELD, "calls", "a list of texts such as \"x, o -> o.axis(1)\"");
    }
    return entry;
  }
}
