package dev.typedmx.internal.c;

import com.sun.jna.Callback;
import com.sun.jna.Pointer;

/** The C functions that queue work, set its modes and seeds, or wait for all of it. */
public final class EngineApi {
  static {
    Libmxnet.bind(EngineApi.class);
  }

  private EngineApi() {}

  /** What {@link #MXEnginePushSync} runs. */
  public interface Task extends Callback {
    void invoke(Pointer context, Pointer argument);
  }

  public static native int MXAutogradBackwardEx(
      int headCount,
      long[] heads,
      long[] headGradients,
      int variableCount,
      long[] variables,
      int retainGraph,
      int createGraph,
      int training,
      long outGradients,
      long outStorageTypes);

  public static native int MXAutogradMarkVariables(
      int count, long[] variables, int[] requests, long[] gradients);

  public static native int MXAutogradSetIsRecording(int recording, long outPrevious);

  public static native int MXAutogradSetIsTraining(int training, long outPrevious);

  public static native int MXStorageEmptyCache(int deviceType, int deviceId);

  public static native int MXDataIterCreateIter(
      long creator, int count, long keys, long values, long[] out);

  public static native int MXDataIterFree(long iterator);

  public static native int MXDataIterGetData(long iterator, long[] out);

  public static native int MXDataIterNext(long iterator, int[] more);

  public static native int MXEnginePushSync(
      Task task,
      long argument,
      long deleter,
      int[] context,
      long reads,
      int readCount,
      long writes,
      int writeCount,
      long property,
      int priority,
      long name);

  public static native int MXFuncInvoke(
      long function, long[] in, float[] scalars, long[] out, int nKeys, long[] keys, long[] texts);

  public static native int MXGetGPUCount(int[] out);

  public static native int MXImperativeInvoke(
      long op,
      int nIn,
      long in,
      long nOut,
      long out,
      int nKeys,
      long keys,
      long texts,
      long stypes);

  public static native int MXNDArrayWaitAll();

  public static native int MXRandomSeed(int seed);

  public static native int MXRandomSeedContext(int seed, int deviceType, int deviceId);
}
