package dev.typedmx.codegen.shaping;

import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.expressions.Definition;
import dev.typedmx.codegen.expressions.Expression;
import dev.typedmx.codegen.expressions.Expression.Each;
import dev.typedmx.codegen.expressions.Parser;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.overrides.ShapeEntry.Written;
import dev.typedmx.codegen.spec.TypeString;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What all rules share. One text serves hundreds of subjects, so each is read and blamed once. */
final class Vocabulary {
  private final Set<String> texts = new HashSet<>(TypeString.DTYPES);
  private final Map<String, Expression> expressions = new HashMap<>();
  private final Map<String, Each> claims = new HashMap<>();
  private final Map<String, Definition> definitions = new HashMap<>();
  private final Set<List<String>> faults = new HashSet<>();

  Vocabulary(List<Subject> subjects) {
    for (Subject subject : subjects) {
      subject.declared().forEach(argument -> texts.addAll(argument.type().members()));
      for (Argument argument : subject.arguments()) {
        for (ValueType.Member member :
            argument.type().choice().map(ValueType.Choice::members).orElse(List.of())) {
          texts.add(
              subject.operator() == null ? ArgumentLines.lower(member.constant()) : member.text());
        }
      }
    }
  }

  /** The dtypes, and the choices of all parameters. */
  Set<String> texts() {
    return texts;
  }

  Expression expression(String text) {
    return expressions.computeIfAbsent(text, Parser::expression);
  }

  Each claim(String text) {
    return claims.computeIfAbsent(text, Parser::claim);
  }

  Definition definition(Map.Entry<String, Written> written) {
    return definitions.computeIfAbsent(
        written.getValue().where(),
        where -> Definition.parse(written.getKey(), written.getValue().text()));
  }

  boolean isNew(String where, BadRule fault) {
    return faults.add(List.of(where, fault.fault));
  }
}
