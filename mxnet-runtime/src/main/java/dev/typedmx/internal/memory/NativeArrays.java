package dev.typedmx.internal.memory;

import static dev.typedmx.internal.c.Errors.check;
import static dev.typedmx.internal.value.Codes.DTYPES;
import static dev.typedmx.internal.value.Codes.GPU;
import static dev.typedmx.internal.value.Codes.STORAGE_TYPES;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.c.ArrayApi;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.c.Scratch;
import dev.typedmx.internal.value.Codes;
import dev.typedmx.internal.value.Layout;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** The library's array functions. Callers keep the addresses pinned. */
public final class NativeArrays {
  public static final String NO_LAYOUT = "The library gave this array no shape or dtype";

  /** Stands for the stored values where a sparse array's parts are numbered. */
  static final int VALUES = -1;

  private NativeArrays() {}

  /** Allocates an array; a sparse one needs the length of each of its index arrays. */
  public static long create(Layout layout, long... indexLengths) {
    if (!Libmxnet.line().has(layout.dtype())) {
      throw new IllegalArgumentException(
          "MXNet %s has no %s arrays. Use int32 or int64, or MXNet 2.0."
              .formatted(Libmxnet.version(), layout.dtype().numpyName()));
    }
    long[] shape = layout.shape().toArray();
    int type = Codes.of(layout.device().type());
    int id = layout.device().id();
    int dtype = DTYPES.indexOf(layout.dtype());
    int storage = STORAGE_TYPES.indexOf(layout.storageType());
    // The library takes a sparse array with indices to have its memory already.
    int delay = indexLengths.length > 0 && LongStream.of(indexLengths).sum() == 0 ? 1 : 0;
    return OsThread.call(
        () -> {
          // The result, then room for two index types, ranks and lengths, then the shape.
          Scratch scratch = Scratch.of(40 + 8 * shape.length);
          long at = scratch.address;
          for (int i = 0; i < indexLengths.length; i++) {
            scratch.memory.putInt(8 + 4 * i, DTYPES.indexOf(DType.INT64)).putInt(16 + 4 * i, 1);
          }
          scratch.putLongs(24, indexLengths);
          scratch.putLongs(40, shape);
          check(
              layout.storageType() == StorageType.DENSE
                  ? ArrayApi.MXNDArrayCreate64(at + 40, shape.length, type, id, delay, dtype, at)
                  : ArrayApi.MXNDArrayCreateSparseEx64(
                      storage,
                      at + 40,
                      shape.length,
                      type,
                      id,
                      delay,
                      dtype,
                      indexLengths.length,
                      at + 8,
                      at + 16,
                      at + 24,
                      at));
          return scratch.memory.getLong(0);
        });
  }

  public static Layout layout(long array) {
    return OsThread.call(
        () -> {
          Scratch scratch = Scratch.of(28);
          long at = scratch.address;
          ByteBuffer out = scratch.memory;
          check(ArrayApi.MXNDArrayGetDType(array, at + 12));
          check(ArrayApi.MXNDArrayGetStorageType(array, at + 16));
          check(ArrayApi.MXNDArrayGetContext(array, at + 20, at + 24));
          check(ArrayApi.MXNDArrayGetShape64(array, at + 8, at));
          if (out.getInt(8) < 0 || out.getInt(12) < 0) {
            throw new MXNetException(MXNetException.Kind.GENERAL, NO_LAYOUT, null);
          }
          Device.Type type = out.getInt(20) == GPU ? Device.Type.GPU : Device.Type.CPU;
          int id = out.getInt(24);
          return new Layout(
              Shape.of(scratch.followLongs(0, out.getInt(8))),
              DTYPES.get(out.getInt(12)),
              STORAGE_TYPES.get(out.getInt(16)),
              type == Device.Type.CPU && id == 0 ? Device.cpu() : new Device(type, id));
        });
  }

  /** Waits for queued writes, and throws the error of one that failed, once. */
  public static void awaitWrites(long array) {
    OsThread.run(() -> check(ArrayApi.MXNDArrayWaitToRead(array)));
  }

  /** Waits until no queued operator touches the array. */
  static void awaitIdle(long array) {
    OsThread.run(
        () -> {
          check(ArrayApi.MXNDArrayWaitToWrite(array));
          // A convolution queues the reordering of its weights as it runs, behind the first wait.
          check(ArrayApi.MXNDArrayWaitToRead(array));
        });
  }

  /** Where an idle array's elements are, in row-major order, until its next use. */
  static long data(long array) {
    return OsThread.call(
        () -> {
          Scratch scratch = Scratch.of(8);
          check(ArrayApi.MXNDArrayGetData(array, scratch.address));
          return scratch.memory.getLong(0);
        });
  }

  static void copyToHost(long array, long memory, long count) {
    OsThread.run(() -> check(ArrayApi.MXNDArraySyncCopyToCPU(array, memory, count)));
  }

  static void copyFromHost(long array, long memory, long count) {
    OsThread.run(() -> check(ArrayApi.MXNDArraySyncCopyFromCPU(array, memory, count)));
  }

  /** Copies a part of a sparse array into a new dense one. */
  static long getPart(long sparse, int part) {
    return OsThread.call(
        () -> {
          Scratch scratch = Scratch.of(8);
          check(
              part == VALUES
                  ? ArrayApi.MXNDArrayGetDataNDArray(sparse, scratch.address)
                  : ArrayApi.MXNDArrayGetAuxNDArray(sparse, part, scratch.address));
          return scratch.memory.getLong(0);
        });
  }

  static void setPart(long sparse, int part, long dense) {
    OsThread.run(() -> check(ArrayApi.MXNDArraySyncCopyFromNDArray(sparse, dense, part)));
  }
}
