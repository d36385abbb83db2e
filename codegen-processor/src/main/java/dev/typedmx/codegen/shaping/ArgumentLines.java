package dev.typedmx.codegen.shaping;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Body;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.rules.Line;
import dev.typedmx.codegen.rules.Line.Kind;
import dev.typedmx.codegen.spec.NativeArgument;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;

/** Writes the lines that tell where the names in a rule get their values. */
final class ArgumentLines {
  private final Set<String> named;
  private final List<String> lines = new ArrayList<>();

  private ArgumentLines(Set<String> named) {
    this.named = named;
  }

  static List<String> of(Subject subject, Set<String> named) {
    ArgumentLines writer = new ArgumentLines(named);
    writer.addDeclared(subject);
    Method method = subject.method();
    if (method != null) {
      writer.add(method.signature());
    }
    return writer.lines;
  }

  private void addDeclared(Subject subject) {
    List<String> inputs = subject.singleInputs();
    for (NativeArgument declared : subject.declared()) {
      String key = declared.name();
      String fallback = declared.type().defaultValue().orElse("None");
      if (!inputs.contains(key)) {
        if (!fallback.equals("None")) {
          addIfNamed(Line.DEFAULT, key, fallback);
        }
      } else if (subject.arguments().stream().noneMatch(a -> a.key().equals(key))) {
        addIfNamed(Line.PLACE, key, inputs.indexOf(key));
      }
    }
  }

  private void add(Signature signature) {
    Body body = signature.body();
    List<Argument> arguments = signature.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      Kind kind = kind(argument);
      int slot = body != null && (kind == Kind.ARRAY || kind == Kind.ARRAYS) ? i : argument.slot();
      List<Object> fields = new ArrayList<>(List.of(argument.key(), argument.name(), kind, slot));
      argument.sets().forEach((key, text) -> fields.addAll(List.of(key, text)));
      if (i < signature.required().size()) {
        lines.add(Line.TAKES.with(fields.toArray()));
      } else if (slot >= 0
          || named.contains(argument.key())
          || arguments.stream().filter(a -> a.name().equals(argument.name())).count() > 1
          || !argument.sets().isEmpty()) {
        lines.add(Line.OPTION.with(fields.toArray()));
      }
      if (body == null) {
        argument.type().choice().ifPresent(choice -> addChoices(argument.key(), choice));
      }
    }
    if (signature.into() != null) {
      lines.add(Line.RETURNS.with(signature.required().indexOf(signature.into())));
    }
    for (Preset preset : signature.presets()) {
      if (preset instanceof Preset.Text text) {
        addIfNamed(Line.PRESET, text.key(), text.text());
      } else if (preset instanceof Preset.Count count) {
        addIfNamed(Line.COUNT, count.key(), count.list().key());
      }
    }
    if (body != null) {
      new TreeMap<>(body.literals())
          .forEach(
              (key, text) ->
                  addIfNamed(Line.DEFAULT, key, lower(text.replaceFirst("(?<=\\d)L$", ""))));
    }
  }

  private void addChoices(String key, ValueType.Choice choice) {
    for (ValueType.Member member : choice.members()) {
      if (named.contains(key) && !lower(member.constant()).equals(member.text())) {
        lines.add(Line.CHOICE.with(key, lower(member.constant()), member.text()));
      }
    }
  }

  private void addIfNamed(Line line, String key, Object value) {
    if (named.contains(key)) {
      lines.add(line.with(key, value));
    }
  }

  static String lower(String constant) {
    return constant.toLowerCase(Locale.ROOT);
  }

  private static Kind kind(Argument argument) {
    if (!(argument.type() instanceof Plain plain)) {
      return argument.type().erasure().equals("Shape") ? Kind.TUPLE : Kind.PLAIN;
    }
    return switch (plain) {
      case ARRAY -> Kind.ARRAY;
      case ARRAYS -> Kind.ARRAYS;
      case SHAPE, LONGS, NULLABLE_LONGS, FLOATS, DOUBLES -> Kind.TUPLE;
      case PAIRS -> Kind.PAIRS;
      case INT, INT_COUNT, LONG, LONG_COUNT, WHOLE_DOUBLE -> Kind.WHOLE;
      default -> argument.negated() ? Kind.NEGATED : Kind.PLAIN;
    };
  }
}
