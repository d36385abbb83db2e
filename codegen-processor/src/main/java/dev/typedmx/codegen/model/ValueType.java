package dev.typedmx.codegen.model;

import java.util.List;
import java.util.Optional;

/** What an argument is in Java, and how it is sent. */
public sealed interface ValueType {
  /** The simple name of its Java type, without type arguments: what overloads must differ in. */
  String erasure();

  /** The types in which a caller can give the value. */
  default List<ValueType> alternatives() {
    return List.of(this);
  }

  /** The enum among those, if there is one. */
  default Optional<Choice> choice() {
    return alternatives().stream()
        .filter(Choice.class::isInstance)
        .map(Choice.class::cast)
        .findFirst();
  }

  /** The types that need no more said. */
  enum Plain implements ValueType {
    ARRAY("NDArray"),
    ARRAYS("List"),
    BOOLEAN("boolean"),
    INT("int"),
    INT_COUNT("int"),
    LONG("long"),
    LONG_COUNT("long"),
    /** A Java integer for a native double, which must hold it exactly. */
    WHOLE_DOUBLE("long"),
    FLOAT("double"),
    DOUBLE("double"),
    /** The library parses a nullable real differently from a plain one. */
    NULLABLE_FLOAT("double"),
    NULLABLE_DOUBLE("double"),
    TEXT("String"),
    BYTES("byte[]"),
    PATH("Path"),
    SHAPE("Shape"),
    LONGS("long[]"),
    NULLABLE_LONGS("Long[]"),
    FLOATS("double[]"),
    DOUBLES("double[]"),
    PAIRS("long[][]"),
    STORAGE_TYPE("StorageType");

    private final String erasure;

    Plain(String erasure) {
      this.erasure = erasure;
    }

    @Override
    public String erasure() {
      return erasure;
    }
  }

  /**
   * The shared {@code DType}.
   *
   * @param allowed the constants that the operator takes
   */
  record DTypes(List<String> allowed) implements ValueType {
    @Override
    public String erasure() {
      return "DType";
    }
  }

  /** A type that an override names, which only a builder or a composite can take. */
  record Declared(JavaType type) implements ValueType {
    @Override
    public String erasure() {
      return type.name().substring(type.name().lastIndexOf('.') + 1);
    }
  }

  /**
   * Any of several types, for a composite.
   *
   * @param holder the hand-written class, relative to the internal package, whose static methods
   *     {@code of} make one type of them all
   */
  record Either(List<ValueType> alternatives, String holder) implements ValueType {
    @Override
    public String erasure() {
      return holder.substring(holder.lastIndexOf('.') + 1);
    }
  }

  /** An enum of its own, nested in the options class. */
  record Choice(String erasure, List<Member> members) implements ValueType {
    /** The constant that is sent as a text. */
    public Optional<String> constantFor(String text) {
      return members.stream()
          .filter(member -> member.text().equals(text))
          .map(Member::constant)
          .findFirst();
    }
  }

  /** An enum's constant, and the text that is sent for it; in a composite, its description. */
  record Member(String constant, String text) {}
}
