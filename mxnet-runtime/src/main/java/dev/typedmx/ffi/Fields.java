package dev.typedmx.ffi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.internal.packed.ObjectHandle;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The items of a native list. Each is read once and kept, so that the list equals itself and
 * repeated reads open no more handles.
 */
final class Fields extends AbstractList<@Nullable Object> implements RandomAccess {
  private final MXObject list;
  private final @Nullable Object[] known;

  Fields(MXObject list) {
    this.list = list;
    this.known = new Object[(int) ask("container._GetADTSize")];
  }

  @Override
  public int size() {
    list.handle();
    return known.length;
  }

  @Override
  public synchronized @Nullable Object get(int index) {
    Object item = known[Objects.checkIndex(index, size())];
    if (item == null
        || (item instanceof NDArray array && array.isClosed())
        || (item instanceof MXObject object && object.isClosed())) {
      item = read(index);
      known[index] = item;
    }
    return item;
  }

  /** Reads an item afresh, so an array or object is a new reference. */
  @Nullable Object read(int index) {
    Object item =
        PackedFunction.get("container._GetADTFields").callUnowned(list.scope(), list, index);
    if (!(item instanceof ObjectHandle object)) {
      return item;
    }
    Object content = object.unbox();
    if (content == null) {
      return ObjectTypes.wrap(list.scope(), object);
    }
    object.close();
    return content;
  }

  long ask(String function) {
    return (Long) requireNonNull(PackedFunction.get(function).call(list.scope(), list));
  }
}
