package dev.typedmx.codegen.shapes;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A list: a shape, a tuple, or several arrays.
 *
 * @param entries with at most one {@link Open#GAP}, which swallows all between two of them
 */
public record Items(List<Value> entries) implements Value {
  public static final Items ANY = new Items(List.of(Open.GAP));
  public static final Items EMPTY = new Items(List.of());

  public Items {
    int first = entries.indexOf(Open.GAP);
    int last = entries.lastIndexOf(Open.GAP);
    if (first < last) {
      entries = new ArrayList<>(entries);
      entries.subList(first, last).clear();
    }
    entries = List.copyOf(entries);
  }

  public static Items of(long... numbers) {
    List<Value> entries = new ArrayList<>();
    for (long number : numbers) {
      entries.add(Size.of(number));
    }
    return new Items(entries);
  }

  /** Any value as a list: one that is known and no list is its only entry. */
  public static Items from(Value value) {
    return value instanceof Items items
        ? items
        : value instanceof Open ? ANY : new Items(List.of(value));
  }

  /** The place of the gap, or -1. */
  public int gap() {
    return entries.indexOf(Open.GAP);
  }

  public boolean hasKnownLength() {
    return gap() < 0;
  }

  public Value length() {
    return hasKnownLength() ? Size.of(entries.size()) : Open.UNKNOWN;
  }

  /** This list, and then another. */
  public Items plus(Items other) {
    List<Value> both = new ArrayList<>(entries);
    both.addAll(other.entries);
    return new Items(both);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Items that && entries.equals(that.entries);
  }

  @Override
  public int hashCode() {
    return entries.hashCode();
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (Value entry : entries) {
      text.add(entry.toString());
    }
    return text.toString();
  }
}
