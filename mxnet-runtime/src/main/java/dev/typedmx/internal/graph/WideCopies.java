package dev.typedmx.internal.graph;

import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.StorageType;
import dev.typedmx.internal.c.ArrayApi;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.call.NativeOperator;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.NativeArrays;
import dev.typedmx.internal.memory.Revision;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/**
 * Takes a graph's runs to {@link WideDevice} and back. A graph needs its inputs on its own device,
 * so the parameters are copied there once for all its forms, and the other inputs for each run.
 */
final class WideCopies {
  private record Copy(Revision of, long address) {}

  // Finding it takes a lock, which the thread that queues a run must not.
  private final NativeOperator copier = Chore.COPY_INTO.operator();
  private final Map<ArrayHandle, Copy> parameters = new ConcurrentHashMap<>();

  static boolean suit(ArrayHandle[] inputs) {
    return Arrays.stream(inputs)
            .map(ArrayHandle::layout)
            .allMatch(
                in -> in.storageType() == StorageType.DENSE && in.device().equals(Device.cpu()))
        && WideDevice.isWide();
  }

  /** Queues a run on this OS thread, and gives its outputs on the ordinary device. */
  long[] around(ArrayHandle[] inputs, IntPredicate isParameter, UnaryOperator<long[]> run) {
    List<Long> passing = new ArrayList<>();
    List<Long> results = new ArrayList<>();
    try {
      long[] copies = new long[inputs.length];
      for (int i = 0; i < inputs.length; i++) {
        if (isParameter.test(i)) {
          copies[i] = kept(inputs[i]);
        } else {
          copies[i] = copy(inputs[i].address, inputs[i].layout(), WideDevice.DEVICE);
          passing.add(copies[i]);
        }
      }
      long[] outputs = run.apply(copies);
      Arrays.stream(outputs).forEach(passing::add);
      for (long output : outputs) {
        results.add(copy(output, NativeArrays.layout(output), Device.cpu()));
      }
      return results.stream().mapToLong(Long::longValue).toArray();
    } catch (RuntimeException e) {
      passing.addAll(results);
      throw e;
    } finally {
      passing.forEach(ArrayApi::MXNDArrayFree);
    }
  }

  void free() {
    parameters.values().forEach(copy -> ArrayApi.MXNDArrayFree(copy.address));
    parameters.clear();
  }

  private long kept(ArrayHandle parameter) {
    Revision now = Revision.of(parameter);
    Copy copy = parameters.get(parameter);
    if (copy == null || !copy.of.equals(now)) {
      copy = new Copy(now, copy(parameter.address, parameter.layout(), WideDevice.DEVICE));
      Copy stale = parameters.put(parameter, copy);
      if (stale != null) {
        ArrayApi.MXNDArrayFree(stale.address);
      }
    }
    return copy.address;
  }

  private long copy(long source, Layout layout, Device device) {
    if (layout.storageType() != StorageType.DENSE) {
      throw new MXNetException(MXNetException.Kind.GENERAL, "A large graph gave " + layout, null);
    }
    long target = NativeArrays.create(Layout.dense(layout.shape(), layout.dtype(), device));
    try {
      copier.invokeInto(source, target);
      return target;
    } catch (RuntimeException e) {
      ArrayApi.MXNDArrayFree(target);
      throw e;
    }
  }
}
