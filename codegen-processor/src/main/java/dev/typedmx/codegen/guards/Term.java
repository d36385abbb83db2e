package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.expressions.BadRule;
import java.util.List;

/**
 * A part of a rule, as Java.
 *
 * @param java an expression. That of an array is its position, and that of a group of arrays is
 *     {@code input} or {@code output}.
 * @param bounds for a list, the bounds of its slice; for values, an axis and a position on it
 * @param choices for a text, all that it can be, if that is known
 */
record Term(Kind kind, String java, String bounds, List<String> choices) {
  static final String WHOLE = "0, END";

  static final String ALL_VALUES = "Double.NaN, 0";

  enum Kind {
    TRUTH("a condition"),
    NUMBER("a number"),
    TEXT("a text"),
    LIST("a list"),
    /** A parameter whose type the library does not name: a list, or its one number. */
    UNTYPED("a parameter"),
    VALUES("an array's values"),
    ARRAY("an array"),
    ARRAYS("a group of arrays");

    final String noun;

    Kind(String noun) {
      this.noun = noun;
    }
  }

  Term(Kind kind, String java) {
    this(kind, java, WHOLE, List.of());
  }

  static Term truth(String java) {
    return new Term(Kind.TRUTH, "(" + java + ")");
  }

  static Term number(String java) {
    return new Term(Kind.NUMBER, "(" + java + ")");
  }

  boolean isMany() {
    return kind == Kind.LIST || kind == Kind.UNTYPED || kind == Kind.VALUES;
  }

  String asTruth() {
    return kind == Kind.NUMBER ? "(" + java + " != 0)" : as(Kind.TRUTH);
  }

  String asNumber() {
    return kind == Kind.UNTYPED ? "entry(" + asList() + ", 0)" : as(Kind.NUMBER);
  }

  /** The three arguments by which the runtime takes a list. */
  String asList() {
    return (kind == Kind.UNTYPED ? java : as(Kind.LIST)) + ", " + bounds;
  }

  /** A list with the same least and greatest entry. */
  String asRange() {
    return kind == Kind.VALUES ? "values(call, " + java + ", " + bounds + "), " + WHOLE : asList();
  }

  String as(Kind wanted) {
    if (kind != wanted) {
      throw new BadRule("has " + kind.noun + " where " + wanted.noun + " belongs");
    }
    return java;
  }
}
