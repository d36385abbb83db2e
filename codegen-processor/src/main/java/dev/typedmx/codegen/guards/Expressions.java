package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.expressions.Tokens;
import dev.typedmx.codegen.guards.Term.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses an expression, with Python's order of operations, and writes it as Java. */
final class Expressions {
  private static final Set<String> COMPARISONS = Set.of("<", "<=", ">", ">=", "==", "!=");

  private final Tokens tokens;
  private final Names names;

  Expressions(Tokens tokens, Names names) {
    this.tokens = tokens;
    this.names = names;
  }

  Term expression() {
    Term term = conjunction();
    while (tokens.skip("or")) {
      term = Term.truth(term.asTruth() + " || " + conjunction().asTruth());
    }
    return term;
  }

  private Term conjunction() {
    Term term = negation();
    while (tokens.skip("and")) {
      term = Term.truth(term.asTruth() + " && " + negation().asTruth());
    }
    return term;
  }

  private Term negation() {
    return tokens.skip("not") ? Term.truth("!" + negation().asTruth()) : comparison();
  }

  private Term comparison() {
    Term left = sum();
    List<String> parts = new ArrayList<>();
    if (tokens.skip("in")) {
      tokens.expect("(");
      arguments().forEach(choice -> parts.add(Words.compare(left, "==", choice)));
      return Term.truth(parts.isEmpty() ? "false" : String.join(" || ", parts));
    }
    if (tokens.skip("is")) {
      return Term.truth(
          "identical(call, " + left.as(Kind.ARRAY) + ", " + sum().as(Kind.ARRAY) + ")");
    }
    for (Term last = left; COMPARISONS.contains(tokens.peek()); ) {
      String sign = tokens.take();
      Term right = sum();
      parts.add(Words.compare(last, sign, right));
      last = right;
    }
    return parts.isEmpty() ? left : Term.truth(String.join(" && ", parts));
  }

  private Term sum() {
    Term term = product();
    while (tokens.peek().matches("[-+]")) {
      term = Term.number(term.asNumber() + " " + tokens.take() + " " + product().asNumber());
    }
    return term;
  }

  private Term product() {
    Term term = signed();
    while (tokens.peek().matches("[*/%]|//")) {
      String sign = tokens.take();
      String java = term.asNumber() + " " + sign.charAt(0) + " " + signed().asNumber();
      term = Term.number(sign.equals("//") ? "Math.floor(" + java + ")" : java);
    }
    return term;
  }

  private Term signed() {
    if (tokens.skip("-")) {
      return Term.number("-" + signed().asNumber());
    }
    Term term = atom();
    while (tokens.peek().matches("[.\\[]")) {
      term = tokens.take().equals(".") ? Words.property(term, tokens.take(), names) : index(term);
    }
    return term;
  }

  private Term index(Term term) {
    if (term.kind() == Kind.VALUES) {
      boolean column = tokens.skip(":");
      if (column) {
        tokens.expect(",");
      }
      String bounds = (column ? "-1, " : "0, ") + sum().asNumber();
      tokens.expect("]");
      return names.values(term.java(), bounds);
    }
    String from = tokens.peek().equals(":") ? "0" : sum().asNumber();
    Term result;
    if (tokens.skip(":")) {
      if (!term.asList().endsWith(Term.WHOLE)) {
        throw new BadRule("slices a slice", "take one slice");
      }
      String to = tokens.peek().equals("]") ? "END" : sum().asNumber();
      result = new Term(Kind.LIST, term.java(), from + ", " + to, List.of());
    } else if (term.kind() == Kind.ARRAYS) {
      result = names.member(term.java(), from);
    } else {
      result = Term.number("entry(" + term.asList() + ", " + from + ")");
    }
    tokens.expect("]");
    return result;
  }

  private Term atom() {
    String word = tokens.take();
    if (word.equals("(")) {
      Term term = expression();
      tokens.expect(")");
      return term;
    }
    if (Character.isDigit(word.charAt(0))) {
      return new Term(Kind.NUMBER, word.matches("\\d+") ? word + ".0" : word);
    }
    if (word.startsWith("'")) {
      String text = word.substring(1, word.length() - 1);
      return new Term(Kind.TEXT, Names.quote(text), Term.WHOLE, List.of(text));
    }
    if (!Character.isJavaIdentifierStart(word.charAt(0))) {
      throw new BadRule("has \"" + word + "\" out of place");
    }
    if (word.equals("True") || word.equals("False")) {
      return Term.truth(String.valueOf(word.equals("True")));
    }
    if (word.equals("eager")) {
      return Term.truth("eager(call)");
    }
    if (word.equals("never") || word.equals("in_training")) {
      names.needs.add("runs(call)");
      return Term.truth(word.equals("never") ? "false" : "training(call)");
    }
    if (!tokens.skip("(")) {
      return names.resolve(word);
    }
    if (word.equals("given")) {
      Term given = names.given(this::sum);
      tokens.expect(")");
      return given;
    }
    return word.equals("check") ? handWritten() : Words.function(word, arguments(), names);
  }

  private Term handWritten() {
    StringBuilder method = new StringBuilder(names.home.isEmpty() ? "" : names.home + ".");
    method.append(tokens.take());
    do {
      tokens.expect(".");
      method.append('.').append(tokens.take());
    } while (tokens.peek().equals("."));
    names.handWritten = true;
    if (tokens.skip(")")) {
      return Words.handWritten(method.toString(), List.of());
    }
    tokens.expect(",");
    return Words.handWritten(method.toString(), arguments());
  }

  /** What stands between here and the closing bracket. */
  private List<Term> arguments() {
    List<Term> arguments = new ArrayList<>();
    do {
      arguments.add(expression());
    } while (tokens.skip(","));
    tokens.expect(")");
    return arguments;
  }
}
