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
    int[] types = {DTYPES.indexOf(DType.INT64), DTYPES.indexOf(DType.INT64)};
    int[] ranks = {1, 1};
    long[] out = {0};
    OsThread.run(
        () ->
            check(
                layout.storageType() == StorageType.DENSE
                    ? ArrayApi.MXNDArrayCreate64(shape, shape.length, type, id, delay, dtype, out)
                    : ArrayApi.MXNDArrayCreateSparseEx64(
                        storage,
                        shape,
                        shape.length,
                        type,
                        id,
                        delay,
                        dtype,
                        indexLengths.length,
                        types,
                        ranks,
                        indexLengths,
                        out)));
    return out[0];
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
    long[] out = {0};
    OsThread.run(() -> check(ArrayApi.MXNDArrayGetData(array, out)));
    return out[0];
  }

  static void copyToHost(long array, long memory, long count) {
    OsThread.run(() -> check(ArrayApi.MXNDArraySyncCopyToCPU(array, memory, count)));
  }

  static void copyFromHost(long array, long memory, long count) {
    OsThread.run(() -> check(ArrayApi.MXNDArraySyncCopyFromCPU(array, memory, count)));
  }

  /** Copies a part of a sparse array into a new dense one. */
  static long getPart(long sparse, int part) {
    long[] out = {0};
    OsThread.run(
        () ->
            check(
                part == VALUES
                    ? ArrayApi.MXNDArrayGetDataNDArray(sparse, out)
                    : ArrayApi.MXNDArrayGetAuxNDArray(sparse, part, out)));
    return out[0];
  }

  static void setPart(long sparse, int part, long dense) {
    OsThread.run(() -> check(ArrayApi.MXNDArraySyncCopyFromNDArray(sparse, dense, part)));
  }
}
