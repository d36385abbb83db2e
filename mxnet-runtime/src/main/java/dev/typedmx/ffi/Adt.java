package dev.typedmx.ffi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * MXNet's tagged tuple, its "algebraic data type", as an unmodifiable list that also takes Python's
 * negative indices and slices.
 *
 * <p>An item is null, or a {@code Long}, {@code Double}, {@code String}, {@link NDArray} or {@link
 * MXObject}. A search converts as {@link #of} does, so {@code contains(1)} finds {@code 1L}. An
 * array that is read is a new {@code NDArray} of this list's scope, on the storage of the one that
 * was put in. It is the same one on each read, until it is closed.
 */
public final class Adt extends MXObject implements List<@Nullable Object>, RandomAccess {
  private final Fields fields;
  private final List<@Nullable Object> view;

  Adt(MXObject plain) {
    super(plain);
    fields = new Fields(plain);
    view = Collections.unmodifiableList(fields);
  }

  /**
   * Makes a list with tag 0. It waits for its arrays, and keeps their storage alive; of a read-only
   * array it keeps a copy.
   *
   * @param scope owns it
   * @param items what {@link PackedFunction#call} takes, but for {@code byte[]}
   * @return the list
   * @throws IllegalArgumentException if an item has no native form, or containers nest over 100
   *     deep
   * @throws UnsupportedOperationException on MXNet 1.9
   */
  public static Adt of(Scope scope, @Nullable Object... items) {
    ObjectTypes.requireSupport("Adt");
    return (Adt) requireNonNull(PackedFunction.get("_ADT").call(scope, items));
  }

  /** {@return the tag, which tells the constructors of one data type apart} */
  public int tag() {
    return (int) fields.ask("container._GetADTTag");
  }

  /**
   * {@return an item}
   *
   * @param index from 0, or from -1 for the last
   * @throws IndexOutOfBoundsException if there is no such item
   */
  @Override
  public @Nullable Object get(int index) {
    int size = size();
    if (index < -size || index >= size) {
      throw new IndexOutOfBoundsException(
          "Index " + index + " is out of range for " + size + " items");
    }
    return fields.get(index < 0 ? index + size : index);
  }

  /**
   * Makes a new list of what {@code [start:stop:step]} selects in Python. A negative bound counts
   * from the end, and one beyond an end stops there.
   *
   * @param start the first index, or null for the end at which the step begins
   * @param stop the index to stop before, or null to go through the other end
   * @param step negative to go backwards
   * @return the list, with tag 0, owned by this one's scope
   * @throws IllegalArgumentException if the step is 0
   */
  public Adt slice(@Nullable Integer start, @Nullable Integer stop, int step) {
    if (step == 0) {
      throw new IllegalArgumentException("A slice's step cannot be 0");
    }
    int size = size();
    int low = step > 0 ? 0 : -1;
    int high = low + size;
    long from = start == null ? (step > 0 ? low : high) : clamp(start, low, high);
    long to = stop == null ? (step > 0 ? high : low) : clamp(stop, low, high);
    List<@Nullable Object> items = new ArrayList<>();
    try {
      for (long i = from; step > 0 ? i < to : i > to; i += step) {
        items.add(fields.read((int) i));
      }
      return of(scope(), items.toArray());
    } finally {
      for (Object item : items) {
        if (item instanceof NDArray array) {
          array.close();
        } else if (item instanceof MXObject object) {
          object.close();
        }
      }
    }
  }

  private static int clamp(int bound, int low, int high) {
    return Math.max(low, Math.min(high, bound < 0 ? bound + (high - low) : bound));
  }

  @Override
  public Adt retain(Scope scope) {
    return (Adt) super.retain(scope);
  }

  /** {@return how many items there are} */
  @Override
  public int size() {
    return view.size();
  }

  /** {@return whether there is no item} */
  @Override
  public boolean isEmpty() {
    return view.isEmpty();
  }

  /** Tells whether an item equals the given one. */
  @Override
  public boolean contains(@Nullable Object item) {
    return indexOf(item) >= 0;
  }

  /** Tells whether each of the given items equals one of these. */
  @Override
  public boolean containsAll(Collection<?> items) {
    return items.stream().allMatch(this::contains);
  }

  /** Finds the first equal item, or gives -1. */
  @Override
  public int indexOf(@Nullable Object item) {
    return view.indexOf(Arguments.sought(item));
  }

  /** Finds the last equal item, or gives -1. */
  @Override
  public int lastIndexOf(@Nullable Object item) {
    return view.lastIndexOf(Arguments.sought(item));
  }

  /** {@return an iterator over the items, in order} */
  @Override
  public Iterator<@Nullable Object> iterator() {
    return view.iterator();
  }

  /** Iterates over the items in both directions. */
  @Override
  public ListIterator<@Nullable Object> listIterator() {
    return view.listIterator();
  }

  /** Iterates over the items in both directions. */
  @Override
  public ListIterator<@Nullable Object> listIterator(int index) {
    return view.listIterator(index);
  }

  /** Gives a range of the items, with the bounds of any list. */
  @Override
  public List<@Nullable Object> subList(int from, int to) {
    return view.subList(from, to);
  }

  /** Copies the items into a Java array. */
  @Override
  public @Nullable Object[] toArray() {
    return view.toArray();
  }

  /** Copies the items into a Java array. */
  @Override
  public <T extends @Nullable Object> T[] toArray(T[] array) {
    return view.toArray(array);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public boolean add(@Nullable Object item) {
    return view.add(item);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public void add(int index, @Nullable Object item) {
    view.add(index, item);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public boolean addAll(Collection<?> items) {
    return view.addAll(items);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public boolean addAll(int index, Collection<?> items) {
    return view.addAll(index, items);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public @Nullable Object set(int index, @Nullable Object item) {
    return view.set(index, item);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public boolean remove(@Nullable Object item) {
    return view.remove(item);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public @Nullable Object remove(int index) {
    return view.remove(index);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public boolean removeAll(Collection<?> items) {
    return view.removeAll(items);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public boolean retainAll(Collection<?> items) {
    return view.retainAll(items);
  }

  /** Throws {@link UnsupportedOperationException}, since the items cannot change. */
  @Override
  public void clear() {
    view.clear();
  }

  /**
   * {@return whether the other is a list of equal items in the same order, whatever its tag}
   *
   * @param other any object
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || view.equals(other);
  }

  /** {@return the hash that any list of these items has} */
  @Override
  public int hashCode() {
    return view.hashCode();
  }

  /** {@return the items as any list prints them, or that this is closed} */
  @Override
  public String toString() {
    return isClosed() ? super.toString() : view.toString();
  }
}
