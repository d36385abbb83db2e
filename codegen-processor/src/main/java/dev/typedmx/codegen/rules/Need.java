package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.expressions.Evaluator;
import dev.typedmx.codegen.expressions.Expression.Each;
import dev.typedmx.codegen.expressions.Mentions;
import dev.typedmx.codegen.expressions.Parser;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that must hold of a call.
 *
 * @param wording in which an expression between braces stands for its value
 */
record Need(String tag, Each claim, String wording, boolean isGuard) {
  static final Pattern BLANK = Pattern.compile("\\{([^{}]+)}");

  Optional<Objection> check(String subject, BoundCall call, Evaluator evaluator) {
    Optional<Map<String, Value>> variables = evaluator.counterexample(claim);
    if (variables.isEmpty()) {
      return Optional.empty();
    }
    String rule =
        isGuard
            ? wording
            : BLANK
                .matcher(wording)
                .replaceAll(
                    blank ->
                        Matcher.quoteReplacement(
                            evaluator
                                .value(Parser.expression(blank.group(1)), variables.get())
                                .toString()
                                .replace("NaN", "?")));
    Mentions mentions = new Mentions(call::definition).add(claim, List.of());
    return Optional.of(new Objection(tag, subject, rule, call.facts(mentions.arguments())));
  }
}
