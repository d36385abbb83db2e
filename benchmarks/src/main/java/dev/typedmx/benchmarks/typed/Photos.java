package dev.typedmx.benchmarks.typed;

import dev.typedmx.ArrayBuffer;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.benchmarks.Inputs;
import dev.typedmx.benchmarks.Turns;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A pass over JPEG records: decode, resize, convert and stack. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init") // JMH calls the setup first.
public class Photos {
  private final MX mx = MX.open();
  private DataLoader<Pair> loader;

  @Param({"1", "2"})
  public int workers;

  @Setup
  public void prepare() throws IOException {
    Dataset<Pair> photos =
        mx.datasets()
            .imageRecordFile(Inputs.file("photos.rec"), Inputs.file("photos.idx"))
            .build()
            .mapFirst(
                (m, image) ->
                    m.npx().image().toTensor(m.npx().image().resize(image, o -> o.size(224, 224))));
    Batchify<NDArray> stack = mx.batchify().stack().build();
    loader = mx.loader(photos, Batchify.group(stack, stack)).batchSize(16).workers(workers).build();
    NDArray images = loader.iterator().next().first();
    Turns.show(mx.np().mean(images, o -> o.axis(2, 3)).toFloatArray());
  }

  @Benchmark
  public double run() {
    double seen = 0;
    for (Pair batch : loader) {
      try (ArrayBuffer pixels = batch.first().buffer()) {
        seen += pixels.getFloat(0);
      }
    }
    return seen;
  }
}
