package dev.typedmx.codegen.resolve;

import static dev.typedmx.codegen.spec.TypeString.DTYPES;
import static dev.typedmx.codegen.spec.TypeString.STORAGE_TYPES;

import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.overrides.ArgumentEdit;
import dev.typedmx.codegen.overrides.JavaTypes;
import dev.typedmx.codegen.spec.TypeString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the Java type for a native type. */
final class ValueTypes {
  /** A type that overrides give to the parameter that names the device. */
  static final String DEVICE = "device";

  private static final Map<String, Plain> PLAIN =
      Map.ofEntries(
          Map.entry("boolean", Plain.BOOLEAN),
          Map.entry("boolean or None", Plain.BOOLEAN),
          Map.entry("int", Plain.INT),
          Map.entry("int or None", Plain.INT),
          Map.entry("int (non-negative)", Plain.INT_COUNT),
          Map.entry("long", Plain.LONG),
          Map.entry("long or None", Plain.LONG),
          Map.entry("long (non-negative)", Plain.LONG_COUNT),
          Map.entry("whole double", Plain.WHOLE_DOUBLE),
          Map.entry("float", Plain.FLOAT),
          Map.entry("real_t", Plain.FLOAT),
          Map.entry("float or None", Plain.NULLABLE_FLOAT),
          Map.entry("double", Plain.DOUBLE),
          Map.entry("double or None", Plain.NULLABLE_DOUBLE),
          Map.entry("string", Plain.TEXT),
          Map.entry("bytes", Plain.BYTES),
          Map.entry("path", Plain.PATH),
          Map.entry("Shape(tuple)", Plain.SHAPE),
          Map.entry("Shape or None", Plain.SHAPE),
          Map.entry("tuple of <long>", Plain.LONGS),
          Map.entry("tuple of <long (non-negative)>", Plain.LONGS),
          Map.entry("tuple of <>", Plain.NULLABLE_LONGS),
          Map.entry("tuple of <float>", Plain.FLOATS),
          Map.entry("tuple of <double>", Plain.DOUBLES),
          Map.entry("tuple of <Shape(tuple)>", Plain.PAIRS));

  private ValueTypes() {}

  /** The type, if the library's or the override's words name one. */
  static Optional<ValueType> of(TypeString type, ArgumentEdit edit, String name) {
    if (type.isInput()) {
      return Optional.of(type.isList() ? Plain.ARRAYS : Plain.ARRAY);
    }
    Map<String, String> choices = edit.choices();
    if (choices != null && !choices.isEmpty()) {
      return Optional.of(choice(name, choices));
    }
    Optional<ValueType> declared = JavaTypes.parse(type.base()).map(ValueType.Declared::new);
    if (declared.isPresent()) {
      return declared;
    }
    List<String> members = type.base().equals("dtype") ? DTYPES : type.members();
    if (!members.isEmpty()) {
      return Optional.of(enumerated(name, members));
    }
    Plain plain = PLAIN.get(type.base());
    boolean notShape = plain == Plain.SHAPE && Boolean.FALSE.equals(edit.extents());
    return Optional.ofNullable(notShape ? Plain.LONGS : plain);
  }

  /** The type that a word names, whatever else is said of the argument. */
  static Optional<ValueType> of(String word, String name) {
    return of(new TypeString(word, ""), ArgumentEdit.NONE, name);
  }

  /** A number as Java spells one of that primitive type, unless the text is none. */
  static Optional<String> number(String primitive, String text) {
    try {
      return Optional.ofNullable(
          switch (primitive) {
            case "int" -> String.valueOf(Integer.parseInt(text));
            case "long" -> Long.parseLong(text) + "L";
            case "double" ->
                Double.isFinite(Double.parseDouble(text)) ? Double.valueOf(text).toString() : null;
            default -> null;
          });
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  /** If the text is no value of the type, what the values are. Only closed types can tell. */
  static Optional<String> objection(TypeString type, String text) {
    List<String> values =
        type.base().startsWith("boolean") ? List.of("true", "false") : type.members();
    return values.isEmpty() || values.contains(text) || (text.equals("None") && isNullable(type))
        ? Optional.empty()
        : Optional.of("one of " + values);
  }

  private static boolean isNullable(TypeString type) {
    return type.base().contains("None");
  }

  private static ValueType enumerated(String name, List<String> members) {
    if (DTYPES.containsAll(members)) {
      return new ValueType.DTypes(
          DTYPES.stream().filter(members::contains).map(JavaNames::constant).toList());
    }
    if (Set.copyOf(STORAGE_TYPES).equals(Set.copyOf(members))) {
      return Plain.STORAGE_TYPE;
    }
    Map<String, String> choices = new LinkedHashMap<>();
    members.forEach(member -> choices.put(member, member));
    return choice(name, choices);
  }

  private static ValueType choice(String name, Map<String, String> choices) {
    return new ValueType.Choice(
        JavaNames.type(name),
        choices.entrySet().stream()
            .map(c -> new ValueType.Member(JavaNames.constant(c.getKey()), c.getValue()))
            .toList());
  }
}
