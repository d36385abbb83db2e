package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.overrides.ArgumentEdit;
import dev.typedmx.codegen.overrides.ArgumentEdit.Use;
import dev.typedmx.codegen.overrides.Declared;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.resolve.Row.Cell;
import dev.typedmx.codegen.spec.Convention;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Probe;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides, for each argument of an operator, whether the caller gives it, and how. */
final class SignatureResolver {
  private final Declaration operator;
  private final Form form;
  private final Row row;
  private final Report report;
  private final OptionalInputs optional;
  private final Map<String, Argument> required = new LinkedHashMap<>();
  private final List<Argument> options = new ArrayList<>();
  private final List<Preset> presets = new ArrayList<>();

  private SignatureResolver(Declaration operator, Form form, Row row, Report report) {
    this.operator = operator;
    this.form = form;
    this.row = row;
    this.report = report;
    this.optional = OptionalInputs.of(operator);
  }

  static Signature resolve(Declaration operator, Form form, Row row, Report report) {
    return new SignatureResolver(operator, form, row, report).signature();
  }

  private Signature signature() {
    // Inputs come first in a method, wherever the library declares them. Torch minds the order.
    row.cells().stream()
        .sorted(Comparator.comparing(cell -> cell.slot() == Argument.NO_SLOT && !isTorch()))
        .forEach(this::place);
    form.writes()
        .forEach(key -> mention(form.whereOf("writes"), key, row.find(key), "input", row.keys()));
    List<Argument> byPosition = new ArrayList<>();
    for (String key : requireNonNullElse(form.positional(), required.keySet())) {
      mention(form.whereOf("positional"), key, row.find(key), "argument", row.keys());
      Optional.ofNullable(required.get(key)).ifPresent(byPosition::add);
    }
    Argument into = into(byPosition);
    Result result = ResultResolver.resolve(operator, form, presets, options);
    boolean offersOut =
        requireNonNullElse(
            form.out(), !(result instanceof Result.Nothing) && !Form.OUT.equals(form.into()));
    return new Signature(
        List.copyOf(byPosition),
        List.copyOf(options),
        List.copyOf(presets),
        result,
        into,
        offersOut,
        form.through(),
        wrappers(),
        null);
  }

  private List<String> wrappers() {
    for (Declared added : form.adds()) {
      String key = added.argument().name();
      boolean wrapped = form.edit(key).by() != null && !required.containsKey(key);
      if (form.through() == null && !wrapped) {
        report.add(
            added.where(),
            Problem.MISSING_FIELD,
            "by",
            "the method that answers for an option which the library lacks");
      }
    }
    return options.stream()
        .flatMap(option -> Stream.ofNullable(form.edit(option.key()).by()))
        .distinct()
        .toList();
  }

  private @Nullable Argument into(List<Argument> byPosition) {
    String key = form.into();
    if (key == null) {
      return null;
    }
    if (key.equals(Form.OUT)) {
      Argument out =
          new Argument(key, key, Plain.ARRAY, Argument.NO_SLOT, false, false, false, Map.of());
      byPosition.add(out);
      return out;
    }
    Optional<Argument> input = Optional.ofNullable(required.get(key)).filter(Argument::isInput);
    mention(form.whereOf("into"), key, input, "required input", required.keySet());
    return input.orElse(null);
  }

  private void place(Cell cell) {
    String key = cell.key();
    if (ValueTypes.DEVICE.equals(form.edit(key).type())) {
      presets.add(new Preset.Device(key));
      return;
    }
    Use use = use(cell);
    if (use instanceof Use.Required) {
      argument(cell, false).ifPresent(argument -> required.put(key, argument));
    } else if (use instanceof Use.Option option) {
      String fallback = option.fallback();
      if (fallback != null) {
        presets.add(text(cell, fallback));
      }
      argument(cell, isClearable(cell, fallback)).ifPresent(options::add);
    } else if (use instanceof Use.Fixed fixed) {
      presets.add(text(cell, fixed.text()));
    } else if (use instanceof Use.CountOf count) {
      Optional<Argument> list =
          Optional.ofNullable(required.get(count.input())).filter(a -> a.type() == Plain.ARRAYS);
      mention(where(key), count.input(), list, "required list of inputs", required.keySet());
      list.ifPresent(argument -> presets.add(new Preset.Count(key, argument)));
    }
  }

  private Use use(Cell cell) {
    String key = cell.key();
    List<String> positional = form.positional();
    if (positional != null && positional.contains(key)) {
      return new Use.Required();
    }
    Use use = requireNonNullElse(form.edit(key).use(), natural(cell));
    if (positional != null && use instanceof Use.Required) {
      report.add(form.whereOf("positional"), Problem.UNSUPPLIED, key, operator.name());
    }
    return use;
  }

  private Use natural(Cell cell) {
    String flag = optional.flags().get(cell.key());
    if (flag != null) {
      return new Use.Fixed(flag);
    }
    if (cell.key().equals(operator.countKey())) {
      return new Use.Hidden();
    }
    return isTorch()
            || (cell.argument().type().isRequired() && !optional.inputs().containsKey(cell.key()))
        ? new Use.Required()
        : new Use.Option(null);
  }

  private boolean isTorch() {
    return operator.convention() == Convention.TORCH;
  }

  /** None is worth a setter only where leaving the option out does not already mean it. */
  private boolean isClearable(Cell cell, @Nullable String fallback) {
    TypeString type = type(cell);
    String unset = fallback == null ? type.defaultValue().orElse("None") : fallback;
    return type.base().endsWith(" or None")
        && !type.base().startsWith("boolean")
        && !unset.equals("None");
  }

  private Optional<Argument> argument(Cell cell, boolean clearable) {
    String key = cell.key();
    ArgumentEdit edit = form.edit(key);
    String name = requireNonNullElse(edit.name(), key);
    ValueType type = ValueTypes.of(type(cell), edit, name).orElse(null);
    boolean input = cell.slot() != Argument.NO_SLOT;
    boolean unsendable = type instanceof ValueType.Declared && form.builder() == null;
    if (type == null && edit.type() != null) {
      report.add(where(key), Problem.BAD_TYPE, edit.type());
      return Optional.empty();
    }
    if (type == null || unsendable || input != (type == Plain.ARRAY || type == Plain.ARRAYS)) {
      report.add(where(key), Problem.UNKNOWN_TYPE, type(cell).base(), key);
      return Optional.empty();
    }
    Map<String, String> sets = new TreeMap<>(optional.inputs().getOrDefault(key, Map.of()));
    sets.putAll(requireNonNullElse(edit.sets(), Map.of()));
    sets.forEach(
        (flag, value) ->
            mention(where(key), flag, row.find(flag), "parameter", row.keys())
                .ifPresent(f -> text(f, value)));
    Probe probe = operator.probe();
    return Optional.of(
        new Argument(
            key,
            JavaNames.member(name),
            type,
            cell.slot(),
            type == Plain.BOOLEAN && Boolean.TRUE.equals(edit.negated()),
            clearable,
            form.writes().contains(key) || (probe != null && probe.mutated().contains(key)),
            Collections.unmodifiableMap(sets)));
  }

  private Preset text(Cell cell, String text) {
    if (cell.slot() != Argument.NO_SLOT) {
      report.add(where(cell.key()), Problem.BAD_VALUE, text, "\"hidden\" to leave an input out");
    }
    TypeString declared = cell.argument().type();
    // A hand-written body can take values that the library does not.
    boolean retyped = declared.base().isEmpty() || form.through() != null;
    ValueTypes.objection(retyped ? type(cell) : declared, text)
        .ifPresent(values -> report.add(where(cell.key()), Problem.BAD_VALUE, text, values));
    return new Preset.Text(cell.key(), text);
  }

  private TypeString type(Cell cell) {
    TypeString declared = cell.argument().type();
    return new TypeString(
        requireNonNullElse(form.edit(cell.key()).type(), declared.base()), declared.rest());
  }

  /** Reports a name in an override that stands for nothing. */
  private <T> Optional<T> mention(
      String where, String key, Optional<T> found, String kind, Collection<String> known) {
    if (found.isEmpty()) {
      report.noMatch(where, key, kind + " of " + operator.name(), known);
    }
    return found;
  }

  /** The last override that spoke of the argument is to blame, or else the spec. */
  private String where(String key) {
    String edited = form.edit(key).where();
    return edited == null
        ? operator.where() + ", argument " + key
        : edited + ", of " + operator.name();
  }
}
