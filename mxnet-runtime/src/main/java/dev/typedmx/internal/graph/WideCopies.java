package dev.typedmx.internal.graph;

import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.StorageType;
import dev.typedmx.internal.c.ArrayApi;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.call.NativeOperator;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.NativeArrays;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Takes a static graph's runs to {@link WideDevice} and back. A graph needs its inputs on its own
 * device, so the parameters are copied there once, and the other inputs for each run.
 */
final class WideCopies {
  // With fewer elements of input, the threads would mostly wait for each other.
  private static final long LARGE = 1 << 15;

  private final NativeOperator copier = Chore.COPY_INTO.operator();
  private final List<Boolean> fixed;
  // By position, the copies that exist; the rest are 0.
  private final long[] copies;

  WideCopies(List<String> inputNames, Set<String> parameters) {
    fixed = inputNames.stream().map(parameters::contains).toList();
    copies = new long[fixed.size()];
  }

  /** The answer is the same for inputs of the same layouts. */
  boolean suit(ArrayHandle[] inputs) {
    long elements = 0;
    for (int i = 0; i < inputs.length; i++) {
      Layout layout = inputs[i].layout();
      if (layout.storageType() != StorageType.DENSE || !layout.device().equals(Device.cpu())) {
        return false;
      }
      elements += fixed.get(i) ? 0 : layout.shape().size();
    }
    return elements >= LARGE && OsThread.call(WideDevice::widen);
  }

  /** Queues a run on this OS thread, and gives its outputs on the ordinary device. */
  long[] around(ArrayHandle[] inputs, UnaryOperator<long[]> run) {
    List<Long> passing = new ArrayList<>();
    List<Long> results = new ArrayList<>();
    try {
      for (int i = 0; i < inputs.length; i++) {
        if (!fixed.get(i) || copies[i] == 0) {
          copies[i] = copy(inputs[i].address, inputs[i].layout(), WideDevice.DEVICE);
        }
        if (!fixed.get(i)) {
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
    for (int i = 0; i < copies.length; i++) {
      if (fixed.get(i) && copies[i] != 0) {
        ArrayApi.MXNDArrayFree(copies[i]);
      }
    }
  }

  private long copy(long source, Layout layout, Device device) {
    if (layout.storageType() != StorageType.DENSE) {
      throw new MXNetException(MXNetException.Kind.GENERAL, "A fused graph gave " + layout, null);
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
