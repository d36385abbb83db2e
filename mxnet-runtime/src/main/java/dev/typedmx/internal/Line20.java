package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import dev.typedmx.DType;
import dev.typedmx.Device;
import java.util.Map;
import java.util.OptionalInt;

/** MXNet 2.0, whose names and codes the raw layer has. */
public enum Line20 implements Line {
  /** The one instance. */
  INSTANCE;

  @Override
  public String label() {
    return "2.0";
  }

  @Override
  public boolean includes(int version) {
    return version / 10000 == 2;
  }

  @Override
  public String exportedName(String function) {
    return function;
  }

  @Override
  public String registeredName(String operator) {
    return operator;
  }

  @Override
  public boolean has(DType dtype) {
    return true;
  }

  @Override
  public Map<String, String> settings() {
    return Map.of();
  }

  @Override
  public boolean hasDatasets() {
    return true;
  }

  @Override
  public boolean hasObjectTypes() {
    return true;
  }

  @Override
  public String oneDnnName() {
    return "ONEDNN";
  }

  @Override
  public int invokeCachedOp(long op, long[] inputs, Device device, long outputCount, long outputs) {
    int type = device.type() == Device.Type.GPU ? 2 : 1;
    return Raw.MXInvokeCachedOp(
        op, inputs.length, inputs, type, device.id(), outputCount, outputs, 0);
  }

  @Override
  public int toPackedCode(int code) {
    return code;
  }

  @Override
  public OptionalInt fromPackedCode(int code) {
    return OptionalInt.of(code);
  }

  @Override
  public int typeIndexOf(long object) {
    int[] index = {0};
    check(Raw.MXNetObjectGetTypeIndex(object, index));
    return index[0];
  }

  private static final class Raw {
    static {
      Libmxnet.bind(Raw.class);
    }

    static native int MXInvokeCachedOp(
        long op,
        int inputCount,
        long[] inputs,
        int deviceType,
        int deviceId,
        long outputCount,
        long outputs,
        long outStorageTypes);

    static native int MXNetObjectGetTypeIndex(long object, int[] out);
  }
}
