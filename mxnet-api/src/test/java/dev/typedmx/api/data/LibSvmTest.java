package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.ops.LibSvmIteratorBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class LibSvmTest extends ScopedTest {
  private static final String ROWS = "1 0:0.5 2:3\n-1 1:4\n2\n";

  @TempDir Path folder;

  private LibSvmIteratorBuilder libsvm(String content) throws IOException {
    return mx.iterators()
        .libSvm(Files.writeString(folder.resolve("a;?#.svm"), content), Shape.of(3), 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ROWS,
        "\uFEFF+1 0:0.5 2:3\r\n\r\n-1\t1:4 \r\n2",
        "Exported in 2024\nlabel index:value\n1 0:.5 2:3 # first\n# aside\n-1 1:4\n2\n\n",
        "1 qid:7 2:3 0:5e-1\n-1 qid:7 1:4\n2 qid:8\n"
      })
  void aFileAsPeopleSaveItReadsLikeACleanOneOnEveryPass(String content) throws IOException {
    DataLoader<Pair> batches = libsvm(content).build();
    String clean = "[0.5, 0, 3, 0, 4, 0] [1, -1] | [0, 0, 0] [2]";

    assertThat(pass(batches)).isEqualTo(clean);
    assertThat(batches.iterator().next().first().storageType()).isEqualTo(StorageType.CSR);
    assertThat(pass(batches)).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''               | line 1: the file ends without a row
          1 0:1/1 2        | line 2: expected index:value, not "2"
          1 0:1/1 1:       | line 2: the value "" is not a number
          1,2,3            | line 1: the label "1,2,3" is not a number
          1 0:1/text/1 0:1 | line 2: the label "text" is not a number
          cat 0:1/1 0:1    | line 1: the label "cat" is not a number
          cat qid:1 0:1/1  | line 1: the label "cat" is not a number
          a cat 0:1 1:2/1  | line 1: the label "a" is not a number
          0:1 1:2/1 0:1    | line 1: the label "0:1" is not a number
          1 3:1            | line 1: the index 3 needs a width of at least 4
          1 -1:1           | line 1: expected index:value
          1 1:1 1:2        | line 1: the index 1 appears twice
          """)
  void aBadFileIsNamedWithItsLine(String content, String message) throws IOException {
    assertFails(IOException.class, libsvm(content.replace('/', '\n'))::build, ".svm, " + message);
  }

  @Test
  void indicesMayCountFromOne() throws IOException {
    assertFails(IOException.class, libsvm("1 1:5 3:7\n")::build, "line 1", "firstIndex");
    assertThat(pass(libsvm("1 1:5 3:7\n").firstIndex(1).build())).isEqualTo("[5, 0, 7] [1]");
    assertFails(IOException.class, libsvm(ROWS).firstIndex(1)::build, "index 0", "firstIndex");
    assertFails(IOException.class, libsvm("1 4:1").firstIndex(1)::build, "width of at least 4");
    assertFails(IllegalArgumentException.class, libsvm(ROWS).firstIndex(2)::build, "0 or 1");
  }

  @Test
  void aLabelMayHaveAWeight() throws IOException {
    LibSvmIteratorBuilder weighted = libsvm("1:0.5 0:5\n0:2 2:7\n");
    assertThat(pass(weighted.build())).isEqualTo("[5, 0, 0, 0, 0, 7] [1, 0]");
    assertThat(pass(weighted.weights(true).build())).endsWith("] [1, 0.5, 0, 2]");
    assertThat(pass(libsvm("1:3 0:5\n0 2:7\n").weights(true).build())).endsWith("] [1, 3, 0, 1]");
    assertFails(IOException.class, libsvm("1:x 0:5")::build, "the weight \"x\"");

    // Among plain labels, this could be a row that has lost its own.
    LibSvmIteratorBuilder mixed = libsvm("1 0:5\n0:2 2:7\n");
    assertFails(IOException.class, mixed::build, "line 2", "option weights");
    assertThat(pass(mixed.weights(false).build())).isEqualTo("[5, 0, 0, 0, 0, 7] [1, 0]");
  }

  @Test
  void partsHoldEachRowOnce() throws IOException {
    LibSvmIteratorBuilder halves = libsvm(ROWS).numParts(2);

    assertThat(pass(halves.partIndex(0).build())).isEqualTo("[0.5, 0, 3] [1]");
    assertThat(pass(halves.partIndex(1).build())).isEqualTo("[0, 4, 0, 0, 0, 0] [-1, 2]");
    assertFails(IllegalArgumentException.class, halves.partIndex(2)::build, "partIndex");
  }

  @Test
  void aSecondFilesFeaturesAreLabels() throws IOException {
    Path labels = Files.writeString(folder.resolve("labels"), "0 1:9\n");

    assertThat(pass(libsvm("1 0:1\n").labelLibsvm(labels).labelShape(Shape.of(2)).build()))
        .isEqualTo("[1, 0, 0] [0, 9]");
    assertFails(
        IOException.class,
        libsvm(ROWS).labelLibsvm(labels).labelShape(Shape.of(2))::build,
        labels + ", line 1",
        "has 3");
  }
}
