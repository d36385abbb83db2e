package dev.typedmx.benchmarks.typed;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.io.IOException;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One image through ResNet-50, from a Java array to a Java array. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init") // JMH calls the setup first.
public class ResNet {
  private static final Shape IMAGE = Shape.of(1, 3, 224, 224);

  private final MX mx = MX.open();
  private final float[] pixels = Inputs.values(IMAGE.size());
  private Model net;

  @Setup
  public void prepare() throws IOException {
    net = mx.loadModel(Inputs.file("resnet-symbol.json"), Inputs.file("resnet-0000.params"));
    // The result to check is that of the compiled graph, which the first calls do not use.
    for (int i = 0; i < 4; i++) {
      run();
    }
    Turns.show(run());
  }

  @Benchmark
  public float[] run() {
    try (MX request = mx.child()) {
      NDArray image = request.array(pixels, IMAGE);
      return net.predict(request, Map.of("data", image)).get(0).toFloatArray();
    }
  }
}
