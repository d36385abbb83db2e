package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class RandomStreamsTest extends OpenScope {
  @TempDir Path folder;

  static final class Unseeded {
    private Unseeded() {}

    public static void main(String[] args) {
      try (MX mx = MX.open()) {
        System.out.println(triples(mx, 3));
      }
    }
  }

  /** The first three of each 64 draws, from both kinds of generator. Each 64 have their own. */
  private static List<String> triples(MX mx, int count) {
    List<String> triples = new ArrayList<>();
    for (NDArray drawn :
        List.of(
            mx.np().random().uniform(0, 1, o -> o.size(count)),
            mx.nd().random().uniform(o -> o.shape(count)))) {
      double[] values = drawn.toDoubleArray();
      for (int i = 0; i < count; i += 64) {
        triples.add(
            DoubleStream.of(values[i], values[i + 1], values[i + 2])
                .mapToObj(value -> Math.round(value * 1e5))
                .toList()
                .toString());
      }
    }
    return triples;
  }

  @Test
  void unseededProcessesDiffer() throws IOException, InterruptedException {
    String main = Unseeded.class.getName();

    assertThat(ChildJvm.run(folder, Map.of(), main))
        .isNotEqualTo(ChildJvm.run(folder, Map.of(), main));
  }

  @Test
  void noGeneratorRepeatsAnotherOfItsOwnSeedOrANeighbour() {
    List<String> seen = new ArrayList<>();
    for (long seed : new long[] {0, 1, 2, 7, 8, -1, 1L << 32}) {
      mx.seed(seed);
      seen.addAll(triples(mx, 64 * 300));
    }

    assertThat(seen).containsNoDuplicates();
  }

  @Test
  void anotherThreadHasOtherNumbers() {
    mx.seed(7);
    List<String> here = triples(mx, 640);

    assertThat(CompletableFuture.supplyAsync(() -> triples(mx, 640)).join()).containsNoneIn(here);
  }

  @Test
  void aSeedRepeatsEveryKindOfDraw() {
    List<String> runs = new ArrayList<>();
    for (long seed : new long[] {7, 7, 8}) {
      mx.seed(seed);
      NDArray row = np.arange(40.0);
      runs.add(triples(mx, 3) + " " + nd.shuffle(row) + mx.training().npx().dropout(row));
    }

    assertThat(runs.get(1)).isEqualTo(runs.get(0));
    assertThat(runs.get(2)).isNotEqualTo(runs.get(0));
  }

  @Test
  void anIteratorWithoutASeedHasANewOrder() throws IOException {
    int count = 100;
    ByteBuffer labels = ByteBuffer.allocate(8 + count).putInt(0x801).putInt(count);
    for (int i = 0; i < count; i++) {
      labels.put((byte) i);
    }
    ByteBuffer images =
        ByteBuffer.allocate(16 + count).putInt(0x803).putInt(count).putInt(1).putInt(1);
    Path x = Files.write(folder.resolve("x"), images.array());
    Path y = Files.write(folder.resolve("y"), labels.array());

    Pair first = mx.iterators().mnist(x, y, count).build().iterator().next();
    Pair second = mx.iterators().mnist(x, y, count).build().iterator().next();

    assertThat(first.second().shape()).isEqualTo(Shape.of(count));
    assertThat(first.second().toIntArray()).isNotEqualTo(second.second().toIntArray());
  }
}
