package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.expressions.Tokens;
import dev.typedmx.codegen.facts.Check;
import dev.typedmx.codegen.guards.Term.Kind;
import dev.typedmx.codegen.overrides.GuardEntry;
import dev.typedmx.codegen.spec.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns {@code CLAIM [if CONDITION] [for NAME in ITEMS]} into a statement that refuses a call. */
final class RuleCompiler {
  private static final Pattern FIXED_INPUT = Pattern.compile("\\binputs\\[(\\d{1,4})]");

  private final Names names;

  private RuleCompiler(Names names) {
    this.names = names;
  }

  static Check compile(
      GuardEntry.Rule rule, Declaration operator, Map<String, String> definitions, String home) {
    return new RuleCompiler(new Names(operator, definitions, home))
        .compile(rule, conditions -> allOf(conditions, operator, definitions, home));
  }

  /** An expression for whether all of some conditions hold, or may once the arrays are known. */
  static String allOf(
      List<String> conditions, Declaration operator, Map<String, String> definitions, String home) {
    List<String> parts = new ArrayList<>();
    for (String condition : conditions) {
      Names names = new Names(operator, definitions, home);
      String truth = new RuleCompiler(names).whole(new Tokens(condition)).asTruth();
      List<String> tests = new ArrayList<>(names.needs);
      tests.add(truth);
      boolean needsArrays = names.needs.stream().anyMatch(need -> !need.startsWith("given("));
      parts.add(
          "(" + (needsArrays ? "!runs(call) || " : "") + "(" + String.join(" && ", tests) + "))");
    }
    return parts.isEmpty() ? "true" : String.join(" && ", parts);
  }

  private Check compile(GuardEntry.Rule rule, Function<List<String>, String> allOf) {
    Tokens claim = new Tokens(rule.text());
    Tokens loop = claim.cut("for");
    Tokens condition = claim.cut("if");
    String head = loop.peek().isEmpty() ? "" : loop(loop);
    List<String> tests = new ArrayList<>(List.of("!" + whole(claim).asTruth()));
    if (!condition.peek().isEmpty()) {
      tests.add(0, whole(condition).asTruth());
    }
    tests.addAll(0, names.needs);
    if (rule.says() == null && names.handWritten) {
      throw new BadRule("is hand-written, and so tells a reader nothing", "give it a \"says\"");
    }
    String wording = rule.says() == null ? wording(rule.text()) : rule.says();
    StringBuilder refusal = new StringBuilder("refusal(call, " + Names.quote(wording));
    names.facts.forEach(
        (name, java) -> refusal.append(", ").append(Names.quote(name)).append(", ").append(java));
    String java = head + "if (" + String.join(" && ", tests) + ")\n  throw " + refusal + ");\n";
    String reads =
        names.readsValues
            ? "inputs > "
                + names.lastInputRead
                + " && "
                + allOf.apply(head.isEmpty() ? condition.conjuncts() : List.of())
            : null;
    return new Check(writtenOut(rule.text()), wording, rule.says() != null, reads, java);
  }

  /** The head of a loop over {@code i}. */
  private String loop(Tokens tokens) {
    String variable = tokens.take();
    tokens.expect("in");
    boolean counting = tokens.skip("range");
    Term items = whole(tokens);
    String count;
    if (counting) {
      count = items.asNumber();
      names.variables.put(variable, new Term(Kind.NUMBER, "i"));
      names.facts.put(variable, "(long) i");
    } else if (items.kind() == Kind.ARRAYS) {
      count = items.java() + "Count(call)";
      names.variables.put(variable, new Term(Kind.ARRAY, items.java() + "(call, i)"));
    } else {
      count = "length(" + items.asList() + ")";
      names.variables.put(variable, Term.number("entry(" + items.asList() + ", i)"));
    }
    List<String> tests = new ArrayList<>(names.needs);
    tests.add("i < " + count);
    names.needs.clear();
    return "for (double i = 0; " + String.join(" && ", tests) + "; i++)\n";
  }

  private Term whole(Tokens tokens) {
    Term term = new Expressions(tokens, names).expression();
    tokens.expectEnd();
    return term;
  }

  /** A definition is completed after those that it uses, so the last is written out first. */
  private String writtenOut(String rule) {
    List<Map.Entry<String, String>> definitions = new ArrayList<>(names.expanded.entrySet());
    String text = rule;
    for (int i = definitions.size() - 1; i >= 0; i--) {
      Map.Entry<String, String> definition = definitions.get(i);
      text =
          text.replaceAll(
              "(?<![.'\\w])" + definition.getKey() + "\\b",
              Matcher.quoteReplacement("(" + definition.getValue() + ")"));
    }
    return text;
  }

  private String wording(String rule) {
    List<String> meanings = new ArrayList<>();
    names.used.forEach((name, text) -> meanings.add(name + " = " + text));
    String text =
        rule.strip() + (meanings.isEmpty() ? "" : " (where " + String.join("; ", meanings) + ")");
    return FIXED_INPUT
        .matcher(text)
        .replaceAll(
            input ->
                Matcher.quoteReplacement(names.label("input", Integer.parseInt(input.group(1)))));
  }
}
