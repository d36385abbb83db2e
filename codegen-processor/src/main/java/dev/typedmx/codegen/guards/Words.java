package dev.typedmx.codegen.guards;

import static dev.typedmx.codegen.spec.TypeString.DTYPES;
import static dev.typedmx.codegen.spec.TypeString.STORAGE_TYPES;
import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.guards.Term.Kind;
import dev.typedmx.codegen.report.Spelling;
import java.util.Collections;
import java.util.List;
import javax.lang.model.SourceVersion;

/** The vocabulary of rules: what each property, function and comparison is in Java. */
final class Words {
  private static final List<String> PROPERTIES =
      List.of("shape", "ndim", "size", "dtype", "stype", "floating", "recorded", "values");
  private static final List<String> FUNCTIONS =
      List.of("len", "min", "max", "product", "abs", "are_axes", "text", "given", "check");

  private Words() {}

  static Term property(Term array, String name, Names names) {
    String of = "(call, " + array.as(Kind.ARRAY) + ")";
    return switch (name) {
      case "shape" -> new Term(Kind.LIST, "shape" + of);
      case "ndim" -> Term.number("(double) shape" + of + ".ndim()");
      case "size" -> Term.number("(double) shape" + of + ".size()");
      case "dtype" -> new Term(Kind.TEXT, "dtype" + of + ".numpyName()", Term.WHOLE, DTYPES);
      case "stype" -> new Term(Kind.TEXT, "stype" + of, Term.WHOLE, STORAGE_TYPES);
      case "floating" -> Term.truth("dtype" + of + ".isFloatingPoint()");
      case "recorded" -> Term.truth("recorded" + of);
      case "values" -> names.values(array.java(), Term.ALL_VALUES);
      default ->
          throw new BadRule(
              "asks an array for \"" + name + "\"", Spelling.advice(name, PROPERTIES));
    };
  }

  static Term function(String name, List<Term> arguments, Names names) {
    Term first = arguments.get(0);
    Term last = arguments.get(arguments.size() - 1);
    return switch (name + "/" + arguments.size()) {
      case "len/1" -> {
        if (first.kind() != Kind.ARRAYS) {
          yield Term.number("length(" + first.asList() + ")");
        }
        String count = first.java() + "Count(call)";
        names.facts.put("the number of " + first.java() + "s", count);
        yield Term.number("(double) " + count);
      }
      case "min/1", "max/1" -> Term.number(name + "(" + first.asRange() + ")");
      case "min/2", "max/2" ->
          Term.number("Math." + name + "(" + first.asNumber() + ", " + last.asNumber() + ")");
      case "product/1" -> Term.number("product(" + first.asList() + ")");
      case "text/1" -> {
        String java = first.java().replaceFirst("^number\\(", "text(");
        if (!java.startsWith("text(")) {
          throw new BadRule("asks for the text of " + first.kind().noun, "name a parameter");
        }
        yield new Term(Kind.TEXT, java);
      }
      case "abs/1" -> Term.number("Math.abs(" + first.asNumber() + ")");
      case "are_axes/2" -> Term.truth("areAxes(" + first.asList() + ", " + last.asNumber() + ")");
      default ->
          throw FUNCTIONS.contains(name)
              ? new BadRule("gives " + name + " " + arguments.size() + " arguments")
              : new BadRule("calls \"" + name + "\"", Spelling.advice(name, FUNCTIONS));
    };
  }

  static Term handWritten(String method, List<Term> arguments) {
    if (!SourceVersion.isName(method)) {
      throw new BadRule("checks with \"" + method + "\"", "name a class and its static method");
    }
    return Term.truth(
        arguments.stream().map(Words::javaValue).collect(joining(", ", method + "(", ")")));
  }

  static String compare(Term left, String sign, Term right) {
    boolean equality = sign.equals("==") || sign.equals("!=");
    String not = sign.equals("!=") ? "!" : "";
    if (equality && left.kind() == Kind.TEXT) {
      String other = right.as(Kind.TEXT);
      if (!left.choices().isEmpty()
          && !right.choices().isEmpty()
          && Collections.disjoint(left.choices(), right.choices())) {
        String text = right.choices().get(0);
        throw new BadRule(
            "compares with '" + text + "', which cannot occur",
            Spelling.advice(text, left.choices()));
      }
      return not + left.java() + ".equals(" + other + ")";
    }
    if (equality && left.isMany() && right.isMany()) {
      return not + "same(" + left.asList() + ", " + right.asList() + ")";
    }
    if (equality && (left.isMany() || right.isMany())) {
      if (!not.isEmpty()) {
        throw new BadRule("has != between a list and a number", "use \"for\"");
      }
      return "(" + compare(left, "<=", right) + " && " + compare(left, ">=", right) + ")";
    }
    boolean less = sign.startsWith("<");
    return extreme(left, less ? "max" : "min")
        + " "
        + sign
        + " "
        + extreme(right, less ? "min" : "max");
  }

  /** A comparison holds for each entry of a list if it does for the nearest. */
  private static String extreme(Term term, String which) {
    return term.isMany() ? which + "(" + term.asRange() + ")" : term.asNumber();
  }

  private static String javaValue(Term term) {
    return switch (term.kind()) {
      case TRUTH, NUMBER, TEXT -> term.java();
      case LIST, UNTYPED -> "entries(" + term.asList() + ")";
      case VALUES -> "array(call, " + term.java() + ")";
      case ARRAY, ARRAYS ->
          throw new BadRule("passes " + term.kind().noun, "pass its shape, dtype or values");
    };
  }
}
