package dev.typedmx.benchmarks.djl;

import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.inference.Predictor;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.translate.NoopTranslator;
import ai.djl.translate.TranslateException;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.io.IOException;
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
  private static final Shape IMAGE = new Shape(1, 3, 224, 224);

  private final Model net = Model.newInstance("resnet");
  private final float[] pixels = Inputs.values(IMAGE.size());
  private Predictor<NDList, NDList> predictor;

  @Setup
  public void prepare() throws IOException, MalformedModelException, TranslateException {
    net.load(Inputs.file("."));
    predictor = net.newPredictor(new NoopTranslator());
    Turns.show(run());
  }

  @Benchmark
  public float[] run() throws TranslateException {
    try (NDManager request = net.getNDManager().newSubManager();
        NDList scores = predictor.predict(new NDList(request.create(pixels, IMAGE)))) {
      return scores.head().toFloatArray();
    }
  }
}
