package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.StorageType;
import dev.typedmx.Triple;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Takes over what a caller's function has returned. */
final class Results {
  private Results() {}

  /**
   * The item, computed and wholly owned by {@code target}. An array that was not made in {@code
   * work} is someone else's, and is copied.
   */
  static <T extends Item> T keep(Scope target, Scope work, T item) {
    T own = owned(work, item);
    // A late error must arrive while it is known which item it belongs to.
    NDArrays.awaitAll(own.arrays());
    return target.adopt(own);
  }

  /** The item, with a copy for each array that {@code work} does not hold. */
  static <T extends Item> T owned(Scope work, T item) {
    List<NDArray> arrays = new ArrayList<>();
    for (NDArray array : requireNonNull(item, "The function returned null").arrays()) {
      arrays.add(Scopes.holds(work, array) ? array : copy(work, array));
    }
    return like(item, arrays);
  }

  /** Unlike the operators, this copies every dtype. */
  static NDArray copy(Scope mx, NDArray array) {
    return array.storageType() == StorageType.DENSE
        ? mx.fromRawBytes(ByteBuffer.wrap(array.toRawBytes()), array.shape(), array.dtype())
        : Nd.on(mx).castStorage(array, array.storageType());
  }

  /** An item of the same form as another. */
  @SuppressWarnings("unchecked") // The forms are final classes.
  static <T extends Item> T like(T form, List<NDArray> arrays) {
    if (form instanceof NDArray) {
      return (T) arrays.get(0);
    }
    if (form instanceof Pair) {
      return (T) new Pair(arrays.get(0), arrays.get(1));
    }
    return (T)
        (form instanceof Triple
            ? new Triple(arrays.get(0), arrays.get(1), arrays.get(2))
            : new Items(arrays));
  }
}
