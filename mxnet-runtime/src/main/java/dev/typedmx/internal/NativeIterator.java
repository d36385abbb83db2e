package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.registry.Registry;
import dev.typedmx.internal.value.KeyValues;
import java.util.HashMap;
import java.util.Map;

/** Runs one of the library's data iterators from start to end, as only then can it be freed. */
public final class NativeIterator {
  static {
    Libmxnet.bind(NativeIterator.class);
  }

  private NativeIterator() {}

  /**
   * {@return the data of the only batch that an iterator has}
   *
   * @param scope owns the array
   * @param name the iterator's native name
   * @param parameters what it is made with
   */
  public static NDArray onlyBatch(Scope scope, String name, Map<String, String> parameters) {
    Map<String, String> all = new HashMap<>(parameters);
    // A batch that is still in this buffer at the end is never freed.
    all.put("prefetch_buffer", "1");
    long data = OsThread.call(() -> drain(create(name, all)));
    if (data == 0) {
      throw new MXNetException(MXNetException.Kind.GENERAL, name + " gave no batch", null);
    }
    return Bridge.get().array(Bridge.get().owner(scope), new ArrayHandle(data, new Origin(name)));
  }

  private static long create(String name, Map<String, String> parameters) {
    try (KeyValues texts = new KeyValues(parameters)) {
      long[] out = {0};
      long creator = Registry.iteratorCreator(name);
      check(MXDataIterCreateIter(creator, parameters.size(), texts.keys(), texts.values(), out));
      return out[0];
    }
  }

  private static long drain(long iterator) {
    long[] data = {0};
    try {
      int[] more = {0};
      check(MXDataIterNext(iterator, more));
      if (more[0] != 0) {
        // No later batch overwrites this memory, so it needs no copy.
        check(MXDataIterGetData(iterator, data));
      }
      while (more[0] != 0) {
        check(MXDataIterNext(iterator, more));
      }
      return data[0];
    } catch (MXNetException e) {
      NativeArrays.MXNDArrayFree(data[0]);
      throw e;
    } finally {
      MXDataIterFree(iterator);
    }
  }

  private static native int MXDataIterCreateIter(
      long creator, int count, Pointer keys, Pointer values, long[] out);

  private static native int MXDataIterNext(long iterator, int[] more);

  private static native int MXDataIterGetData(long iterator, long[] out);

  private static native int MXDataIterFree(long iterator);
}
