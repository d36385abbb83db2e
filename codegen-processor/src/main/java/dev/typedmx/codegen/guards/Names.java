package dev.typedmx.codegen.guards;

import com.palantir.javapoet.CodeBlock;
import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.expressions.Tokens;
import dev.typedmx.codegen.guards.Term.Kind;
import dev.typedmx.codegen.report.Spelling;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.NativeArgument;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the names in one rule stand for, and which of them the rule turned out to use. */
final class Names {
  private static final Pattern FIXED_INPUT = Pattern.compile("input\\(call, (\\d{1,4})\\.0\\)");

  /** The conditions without which the rule does not apply. */
  final Set<String> needs = new LinkedHashSet<>();

  /** For a refusal's message: each name, and the Java that describes it. */
  final Map<String, String> facts = new LinkedHashMap<>();

  /** The definitions that the rule uses, in the order in which they were completed. */
  final Map<String, String> used = new LinkedHashMap<>();

  /** The same, with those that only name an array. */
  final Map<String, String> expanded = new LinkedHashMap<>();

  final Map<String, Term> variables = new HashMap<>();
  final String home;
  boolean readsValues;
  boolean handWritten;

  /** The place of the last input whose values the rule is known to read. */
  int lastInputRead;

  private final Declaration operator;
  private final Map<String, String> definitions;
  private final Set<String> expanding = new HashSet<>();
  private final Map<String, String> labels = new HashMap<>();

  Names(Declaration operator, Map<String, String> definitions, String home) {
    this.operator = operator;
    this.definitions = definitions;
    this.home = home;
  }

  static String quote(String text) {
    return CodeBlock.of("$S", text).toString();
  }

  Term resolve(String name) {
    Term variable = variables.get(name);
    if (variable != null) {
      return variable.kind() == Kind.ARRAY ? array(name, variable.java()) : variable;
    }
    String definition = definitions.get(name);
    if (definition != null && expanding.add(name)) {
      Tokens tokens = new Tokens(definition);
      Term term = new Expressions(tokens, this).expression();
      tokens.expectEnd();
      expanding.remove(name);
      expanded.put(name, definition);
      if (term.kind() == Kind.ARRAY) {
        return array(name, term.java());
      }
      used.put(name, definition);
      return term;
    }
    if (name.equals("inputs") || name.equals("outputs")) {
      needs.add("runs(call)");
      return new Term(Kind.ARRAYS, name.substring(0, name.length() - 1));
    }
    return name.equals("out") ? array(name, "output(call, 0)") : argument(name);
  }

  /** One of the inputs or of the outputs. */
  Term member(String group, String index) {
    String java = group + "(call, " + index + ")";
    String place = index.replaceAll("[()]|\\.0\\b", "");
    boolean constant = place.matches("-?\\d{1,4}");
    return array(constant ? label(group, Integer.parseInt(place)) : "one " + group, java);
  }

  /** The name by which people know an array that is at a fixed place. */
  String label(String group, int place) {
    List<String> inputs = singleInputs();
    return group.equals("input") && place >= 0 && place < inputs.size()
        ? inputs.get(place)
        : group + "s[" + place + "]";
  }

  Term values(String array, String bounds) {
    readsValues = true;
    Matcher fixed = FIXED_INPUT.matcher(array);
    lastInputRead = Math.max(lastInputRead, fixed.matches() ? Integer.parseInt(fixed.group(1)) : 0);
    needs.add("readable(call, " + array + ")");
    // The range of what is looked at says more than the dtype and the shape.
    String part = bounds.equals(Term.ALL_VALUES) ? "" : "that part of ";
    String label = labels.getOrDefault(array, "an array");
    facts.remove(label);
    facts.put(part + label, "values(call, " + array + ", " + bounds + ")");
    return new Term(Kind.VALUES, array, bounds, List.of());
  }

  /** Whether an argument is there, which the rule then does not depend on. */
  Term given(Supplier<Term> argument) {
    List<String> before = List.copyOf(needs);
    needs.clear();
    Term term = argument.get();
    String present = String.join(" && ", needs);
    if (present.isEmpty()) {
      throw new BadRule("asks whether " + term.kind().noun + " is given that is no argument");
    }
    needs.clear();
    needs.addAll(before);
    if (term.kind() == Kind.ARRAY) {
      needs.add("runs(call)");
    }
    return Term.truth(present);
  }

  private Term array(String name, String java) {
    String earlier = labels.put(java, name);
    facts.remove(earlier == null ? name : earlier);
    facts.put(name, "described(call, " + java + ")");
    needs.add(java + " >= 0");
    return new Term(Kind.ARRAY, java);
  }

  private List<String> singleInputs() {
    return operator.arguments().stream()
        .filter(a -> a.type().isInput())
        .takeWhile(a -> !a.type().isList())
        .map(NativeArgument::name)
        .toList();
  }

  private Term argument(String name) {
    List<String> known = new ArrayList<>(singleInputs());
    if (known.contains(name)) {
      return array(name, "input(call, " + known.indexOf(name) + ".0)");
    }
    for (NativeArgument argument : operator.arguments()) {
      if (!argument.type().isInput()) {
        if (argument.name().equals(name)) {
          return parameter(name, argument.type());
        }
        known.add(argument.name());
      }
    }
    known.addAll(List.of("inputs", "outputs", "out"));
    throw new BadRule("names \"" + name + "\", which it lacks", Spelling.advice(name, known));
  }

  private Term parameter(String name, TypeString type) {
    String key = "(call, " + quote(name) + ", " + quote(type.defaultValue().orElse("None")) + ")";
    needs.add("given" + key);
    facts.put(name, "text" + key);
    String base = type.base();
    if (base.startsWith("{") || base.equals("string")) {
      return new Term(Kind.TEXT, "text" + key, Term.WHOLE, type.members());
    }
    if (base.isEmpty() || base.startsWith("Shape") || base.startsWith("tuple")) {
      return new Term(base.isEmpty() ? Kind.UNTYPED : Kind.LIST, "text" + key);
    }
    return new Term(Kind.NUMBER, "number" + key);
  }
}
