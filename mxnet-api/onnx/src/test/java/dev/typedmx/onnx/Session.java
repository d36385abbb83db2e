package dev.typedmx.onnx;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An exported model in ONNX Runtime. */
final class Session implements AutoCloseable {
  private static final OrtEnvironment RUNTIME =
      OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
  private static final Map<DType, OnnxJavaType> TYPES =
      Map.of(
          DType.FLOAT32,
          OnnxJavaType.FLOAT,
          DType.FLOAT64,
          OnnxJavaType.DOUBLE,
          DType.FLOAT16,
          OnnxJavaType.FLOAT16,
          DType.BFLOAT16,
          OnnxJavaType.BFLOAT16,
          DType.INT8,
          OnnxJavaType.INT8,
          DType.UINT8,
          OnnxJavaType.UINT8,
          DType.INT16,
          OnnxJavaType.INT16,
          DType.INT32,
          OnnxJavaType.INT32,
          DType.INT64,
          OnnxJavaType.INT64,
          DType.BOOL,
          OnnxJavaType.BOOL);

  final OrtSession session;

  Session(Path file) throws OrtException {
    RUNTIME.setTelemetry(false);
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      session = RUNTIME.createSession(file.toString(), options);
    }
  }

  /** Its Java API has no wider unsigned integers. */
  static boolean takes(NDArray array) {
    return TYPES.containsKey(array.dtype());
  }

  /** The outputs. Each must also have the extents that the file declares. */
  List<NDArray> run(MX mx, Map<String, NDArray> inputs) throws OrtException {
    Map<String, OnnxTensor> tensors = new HashMap<>();
    for (String name : session.getInputNames()) {
      NDArray array = inputs.get(name);
      byte[] raw = array.toRawBytes();
      ByteBuffer bytes =
          ByteBuffer.allocateDirect(raw.length).order(ByteOrder.nativeOrder()).put(raw).rewind();
      tensors.put(
          name,
          OnnxTensor.createTensor(
              RUNTIME, bytes, array.shape().toArray(), TYPES.get(array.dtype())));
    }
    try (OrtSession.Result result = session.run(tensors)) {
      List<NDArray> outputs = new ArrayList<>();
      for (String name : session.getOutputNames()) {
        OnnxTensor tensor = (OnnxTensor) result.get(name).orElseThrow();
        TensorInfo info = tensor.getInfo();
        long[] declared = ((TensorInfo) session.getOutputInfo().get(name).getInfo()).getShape();
        for (int axis = 0; axis < declared.length; axis++) {
          if (declared[axis] >= 0 && declared[axis] != info.getShape()[axis]) {
            throw new OrtException(
                name + " is declared as " + Arrays.toString(declared) + ", but is " + info);
          }
        }
        DType dtype =
            TYPES.keySet().stream()
                .filter(key -> TYPES.get(key) == info.type)
                .findAny()
                .orElseThrow();
        ByteBuffer bytes =
            info.getNumElements() == 0 ? ByteBuffer.allocate(0) : tensor.getByteBuffer();
        outputs.add(mx.fromRawBytes(bytes, Shape.of(info.getShape()), dtype));
      }
      return outputs;
    } finally {
      tensors.values().forEach(OnnxTensor::close);
    }
  }

  @Override
  public void close() throws OrtException {
    session.close();
  }
}
