package dev.typedmx.benchmarks.typed;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Precision;
import dev.typedmx.benchmarks.Request;
import dev.typedmx.benchmarks.Turns;
import java.io.IOException;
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

/** Requests to a model, from a Java array to a Java array. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init") // JMH calls the setup first.
public class Models {
  private final MX mx = MX.open();
  private Model net;
  private List<Request> requests;

  @Param("resnet")
  public String work = "";

  @Param("FLOAT32")
  public String precision = "";

  /** Loads a model from a folder, and prints its first answer. */
  public static void main(String[] args) throws IOException {
    Models models = new Models();
    models.load(Path.of(args[0]), args[1]);
    Request.showFirst(models.run());
  }

  @Setup
  public void prepare() throws IOException {
    load(Path.of(""), work);
    if (!precision.equals("FLOAT32")) {
      Model full = net;
      net =
          full.withPrecision(
              mx, Precision.valueOf(precision), List.of(inputs(mx, requests.get(0))));
      full.close();
    }
    // The result to check is that of the compiled graph, which the first calls do not use.
    for (int i = 0; i < 4; i++) {
      run();
    }
    Turns.show(run());
  }

  @Benchmark
  public float[] run() {
    float[] answer = {};
    for (Request request : requests) {
      try (MX scope = mx.child()) {
        answer = net.predict(scope, inputs(scope, request)).get(0).toFloatArray();
      }
    }
    return answer;
  }

  static Model model(MX mx, Path folder, String name) throws IOException {
    return mx.loadModel(
        folder.resolve(name + "-symbol.json"), folder.resolve(name + "-0000.params"));
  }

  private void load(Path folder, String chosen) throws IOException {
    net = model(mx, folder, Request.model(chosen));
    requests = Request.of(chosen);
  }

  private static Map<String, NDArray> inputs(MX scope, Request request) {
    return Map.of("data", scope.array(request.values(), Shape.of(request.shape())));
  }
}
