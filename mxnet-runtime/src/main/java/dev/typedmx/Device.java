package dev.typedmx;

import static dev.typedmx.internal.c.Errors.check;
import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;

/**
 * Where arrays live and operators run.
 *
 * @param type the kind of processor
 * @param id its number among those of its kind, from 0
 */
public record Device(Type type, int id) {
  private static final Device CPU = new Device(Type.CPU, 0);

  /** A kind of processor. */
  public enum Type {
    /** The host's processors and memory. */
    CPU,
    /** A CUDA device. */
    GPU
  }

  /**
   * Names a device, which need not exist until a scope is opened on it.
   *
   * @param type the kind of processor
   * @param id its number among those of its kind, from 0
   */
  public Device {
    requireNonNull(type, "type");
    if (id < 0) {
      throw new IllegalArgumentException("A device's id cannot be negative: " + id);
    }
  }

  /** {@return the host, {@code cpu(0)}} */
  public static Device cpu() {
    return CPU;
  }

  /**
   * {@return a CUDA device}
   *
   * @param id its number, from 0
   */
  public static Device gpu(int id) {
    return new Device(Type.GPU, id);
  }

  /** {@return how many GPUs the library can use: 0 if it was built without CUDA} */
  public static int gpuCount() {
    Libmxnet.load();
    int[] count = {0};
    OsThread.run(() -> check(EngineApi.MXGetGPUCount(count)));
    return count[0];
  }

  /** {@return the device as MXNet writes it, such as {@code cpu(0)}} */
  @Override
  public String toString() {
    return (type == Type.CPU ? "cpu(" : "gpu(") + id + ")";
  }
}
