package dev.typedmx.internal.call;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.ArrayApi;
import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.KeyValues;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.registry.Registry;
import java.util.HashMap;
import java.util.Map;

/** Runs one of the library's data iterators from start to end, as only then can it be freed. */
public final class NativeIterator {
  private NativeIterator() {}

  /** The data of the only batch that an iterator has, with no owner. */
  public static ArrayHandle onlyBatch(String name, Map<String, String> parameters) {
    Map<String, String> all = new HashMap<>(parameters);
    // A batch that is still in this buffer at the end is never freed.
    all.put("prefetch_buffer", "1");
    long data = OsThread.call(() -> drain(create(name, all)));
    if (data == 0) {
      throw new MXNetException(MXNetException.Kind.GENERAL, name + " gave no batch", null);
    }
    return new ArrayHandle(data, new Origin(name, new Object[0], new ArrayHandle[0], 0));
  }

  private static long create(String name, Map<String, String> parameters) {
    try (KeyValues texts = new KeyValues(parameters)) {
      long[] out = {0};
      long creator = Registry.iteratorCreator(name);
      check(
          EngineApi.MXDataIterCreateIter(
              creator, parameters.size(), texts.keys, texts.values, out));
      return out[0];
    }
  }

  private static long drain(long iterator) {
    long[] data = {0};
    try {
      int[] more = {0};
      check(EngineApi.MXDataIterNext(iterator, more));
      if (more[0] != 0) {
        // No later batch overwrites this memory, so it needs no copy.
        check(EngineApi.MXDataIterGetData(iterator, data));
      }
      while (more[0] != 0) {
        check(EngineApi.MXDataIterNext(iterator, more));
      }
      return data[0];
    } catch (MXNetException e) {
      ArrayApi.MXNDArrayFree(data[0]);
      throw e;
    } finally {
      EngineApi.MXDataIterFree(iterator);
    }
  }
}
