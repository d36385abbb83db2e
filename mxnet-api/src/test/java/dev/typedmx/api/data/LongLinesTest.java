package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LongLinesTest {
  private static final List<String> ENDLESS = List.of("1,", "7", "1 2:3 ", "数", "aa\n", ",");

  @Test
  void underASmallHeapAnImageIsARowAndAnEndlessLineIsRefused(@TempDir Path folder)
      throws Exception {
    String row = IntStream.range(0, 150_528).mapToObj(i -> i % 256 + ".5").collect(joining(","));
    Files.writeString(folder.resolve("image.csv"), row + "\n" + row + "\n");
    for (int i = 0; i < ENDLESS.size(); i++) {
      String piece = ENDLESS.get(i).repeat((1 << 20) / ENDLESS.get(i).length());
      try (Writer out = Files.newBufferedWriter(folder.resolve("endless" + i))) {
        for (int written = 0; written < 20; written++) {
          // The one opening quote makes all the short lines one cell.
          out.write(i == 4 && written == 0 ? '"' + piece : piece);
        }
      }
    }

    List<String> lines =
        ChildJvm.run(folder, Map.of(), "-Xmx32m", Read.class.getName()).lines().toList();

    assertThat(lines.get(0)).isEqualTo("(2, 3, 224, 224) 255.5");
    assertThat(lines).hasSize(1 + 3 * ENDLESS.size());
    for (String refusal : lines.subList(1, lines.size())) {
      assertThat(refusal).containsMatch("^endless\\d, line ");
    }
    assertThat(lines.get(1)).contains("longer than the limit");
  }

  static final class Read {
    public static void main(String[] args) throws Exception {
      try (MX mx = MX.open()) {
        for (Pair batch :
            mx.iterators().csv(Path.of("image.csv"), Shape.of(3, 224, 224), 2).build()) {
          System.out.println(batch.first().shape() + " " + batch.first().toFloatArray()[301_055]);
        }
        for (int i = 0; i < ENDLESS.size(); i++) {
          Path file = Path.of("endless" + i);
          for (Callable<?> reading :
              List.<Callable<?>>of(
                  mx.iterators().csv(file, Shape.of(1), 1)::build,
                  mx.iterators().csv(file, Shape.of(1), 1).delimiter(",")::build,
                  i == 4
                      ? mx.iterators().csv(file, Shape.of(1), 1).columns("x")::build
                      : mx.iterators().libSvm(file, Shape.of(3), 1)::build)) {
            try {
              reading.call();
            } catch (IOException e) {
              System.out.println(e.getMessage());
            }
          }
        }
      }
    }
  }
}
