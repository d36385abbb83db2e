package dev.typedmx.benchmarks.ort;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.typedmx.benchmarks.Request;
import dev.typedmx.benchmarks.Turns;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Requests to a model in float32, from a Java array to a Java array. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init") // JMH calls the setup first.
public class Models {
  private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
  private OrtSession session;
  private List<Request> requests;

  @Param("resnet")
  public String work = "";

  /** Loads a model from a folder, and prints its first answer. */
  public static void main(String[] args) throws IOException, OrtException {
    Models models = new Models();
    models.load(Path.of(args[0]), args[1]);
    Request.showFirst(models.run());
  }

  @Setup
  public void prepare() throws OrtException {
    load(Path.of(""), work);
    Turns.show(run());
  }

  @Benchmark
  public float[] run() throws OrtException {
    float[] answer = {};
    for (Request request : requests) {
      FloatBuffer values = FloatBuffer.wrap(request.values());
      try (OnnxTensor data = OnnxTensor.createTensor(environment, values, request.shape());
          OrtSession.Result result = session.run(Map.of("data", data))) {
        answer = ((OnnxTensor) result.get(0)).getFloatBuffer().array();
      }
    }
    return answer;
  }

  private void load(Path folder, String chosen) throws OrtException {
    environment.setTelemetry(false);
    session = environment.createSession(folder.resolve(Request.model(chosen) + ".onnx").toString());
    requests = Request.of(chosen);
  }
}
