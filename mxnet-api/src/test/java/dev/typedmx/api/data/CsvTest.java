package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.DType;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.ops.CsvIteratorBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CsvTest extends ScopedTest {
  private static final String CLEAN = "[1, 2.5, -3, 4] [0, 0] | [5, 6] [0]";

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("a; b?#[.csv");
  }

  private CsvIteratorBuilder csv(String content) throws IOException {
    return mx.iterators().csv(Files.writeString(file(), content), Shape.of(2), 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2.5\n-3,4\n5,6\n",
        "\uFEFF1,2.5\r\n-3,4\r\n5,6",
        "1,2.5\r-3,4\r5,6\r",
        "\n1,2.5\n\n  \n-3,4\n5,6\n,\n\n",
        "2024 results\n=====\nx;y\n1;2.5\n-3;4\n5;6\n",
        "2024-01-05 export,\n,\n1,2.5\n-3,4\n5,6\n",
        "Sales, as of 2024\n\nx1,2nd\n1,2.5\n-3,4\n5,6\n",
        "\"a;b\",\"c\nd\"\n\"1\",\"2.5\"\n\"-3\", \"4\"\n5,6\n",
        "x\ty\n1\t2.5\n-3\t4\n5\t6\n",
        "sep=;\n1;2.5;\n-3;4;\n5;6;\n",
        "1.0e+00 2.5e+00\n-3 +4\n5. 6\n",
        " 1 ,\t2.5\n\u22123, 4\n005,6\n"
      })
  void aFileAsPeopleSaveItReadsLikeACleanOneOnEveryPass(String content) throws IOException {
    DataLoader<Pair> batches = csv(content).build();

    assertThat(batches.size()).isEqualTo(2);
    assertThat(pass(batches)).isEqualTo(CLEAN);
    assertThat(batches.iterator().next().first().shape()).isEqualTo(Shape.of(2, 2));
    assertThat(pass(batches)).isEqualTo(CLEAN);
  }

  @Test
  void otherEncodingsReadTheSame() throws IOException {
    CsvIteratorBuilder builder = csv("");
    String content = "Größe,Maß\n1,2.5\n-3,4\n5,6\n";

    Files.writeString(file(), content, UTF_16);
    assertThat(pass(builder.build())).isEqualTo(CLEAN);
    Files.writeString(file(), content, ISO_8859_1);
    assertThat(pass(builder.build())).isEqualTo(CLEAN);
  }

  @Test
  void aMissingValueInOneColumnIsNotABlankLine() throws IOException {
    CsvIteratorBuilder column = mx.iterators().csv(file(), Shape.of(), 9);

    Files.writeString(file(), "y\n1\n\n  \n3\n");
    assertThat(pass(column.build())).isEqualTo("[1, 3] [0, 0]");
    Files.writeString(file(), "y\n1\n\"\"\n3\n");
    assertFails(IOException.class, column::build, "line 3: every cell is empty");
  }

  @Test
  void skippedLinesMayHoldAnyQuotes() throws IOException {
    assertThat(pass(csv("\"Big\" data\n\"x\n1,2\n").skipLines(2).build())).isEqualTo("[1, 2] [0]");
    assertFails(IOException.class, csv("\"x\n1,2\n3,y\n").skipLines(1)::build, "line 3: cell 2");
  }

  @Test
  void thePathNeedNotBeAscii() throws IOException {
    assumeTrue(System.getProperty("sun.jnu.encoding").equals("UTF-8"), "Java cannot name the file");
    Path file = Files.writeString(folder.resolve("données 数据.csv"), "7\n");

    assertThat(pass(mx.iterators().csv(file, Shape.of(), 1).build())).isEqualTo("[7] [0]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                | line 1: the file ends without a row
          x,y/              | line 1: the file ends without a row
          1,2/3/5,6         | line 2: a row needs 2 cells, but this has 1
          1,2/3,4,5         | line 2: a row needs 2 cells, but this has 3
          1,2/3,,4          | line 2: a row needs 2 cells, but this has 3
          1,2//3,           | line 3: cell 2, "", is not a number. Write a missing value as NaN
          1,2/5abc,4        | line 2: cell 1, "5abc", is not a number
          1,2/3f,4          | line 2: cell 1, "3f", is not a number
          1,2/x,y           | line 2: cell 1, "x", is not a number
          x,2/3,4           | line 1: cell 1, "x", is not a number. If the rows start later
          NA,NA/3,4         | line 1: cell 1, "NA", is not a number. Write a missing value as NaN
          1a,2b/3,4         | line 1: cell 1, "1a", is not a number
          1,2/1e39,4        | line 2: cell 1, "1e39", is too large for float32
          1,5;2/3;4         | line 1: cell 1, "1,5", is not a number. If the comma is a decimal mark
          0,1/0.5,0.25      | line 1: this may be a row, or a header
          1,2/"3,4/5,6      | line 2
          1,2/,/3,4         | line 2: every cell is empty
          x,y/,/3,4         | line 2: every cell is empty
          x,"y/1,2/3,4"/5,6 | line 1: cell 1, "x", is not a number
          NaN;NaN/3,4       | line 1: a row needs 2 cells
          1,2/"3","4        | line 2: the file is cut short
          1,2/"3"x,4        | line 2
          """)
  void aBadFileIsNamedWithItsLine(String content, String message) throws IOException {
    assertFails(IOException.class, csv(content.replace('/', '\n'))::build, file() + ", " + message);
  }

  @Test
  void optionsSettleWhatIsAmbiguous() throws IOException {
    assertThat(pass(csv("1,5;2\n").decimalComma(true).build())).isEqualTo("[1.5, 2] [0]");
    assertThat(pass(csv("0,1\n.5,.25\n").skipLines(1).build())).isEqualTo("[0.5, 0.25] [0]");
    assertThat(pass(csv("0,1\n.5,.25\n").skipLines(0).build()))
        .isEqualTo("[0, 1, 0.5, 0.25] [0, 0]");
    assertThat(pass(csv("1:nan\n").delimiter(":").build())).isEqualTo("[1, NaN] [0]");
    assertFails(IOException.class, csv("1.234;2\n").decimalComma(true)::build, "\"1.234\"");
  }

  @Test
  void integersAreExactOrRefused() throws IOException {
    Pair batch = csv("010,9007199254740993\n").dtype(DType.INT64).build().iterator().next();

    assertThat(batch.first().toLongArray()).isEqualTo(new long[] {10, 9007199254740993L});
    assertFails(IOException.class, csv("1,1.9\n").dtype(DType.INT32)::build, "\"1.9\"");
    assertFails(IOException.class, csv("1,2147483648\n").dtype(DType.INT32)::build, "int32");
    assertFails(IOException.class, csv("1,1e999999999\n").dtype(DType.INT64)::build, "int64");
  }

  @Test
  void labelsComeFromColumnsOrASecondFile() throws IOException {
    Path labels = Files.writeString(folder.resolve("labels.csv"), "label\n7\n8\n");

    assertThat(pass(csv("1,2,3\n4,5,6\n").labelColumn(-1).build()))
        .isEqualTo("[1, 2, 4, 5] [3, 6]");
    assertThat(pass(csv("1,2,3,4\n").labelColumn(1).labelShape(Shape.of(2)).build()))
        .isEqualTo("[1, 4] [2, 3]");
    assertThat(pass(csv("1,2\n3,4\n").labelCsv(labels).build())).isEqualTo("[1, 2, 3, 4] [7, 8]");
    assertFails(IOException.class, csv("1,2\n").labelCsv(labels)::build, labels + ", line 3");
    assertFails(
        IOException.class, csv("1,2\n3,4\n5,6\n").labelCsv(labels)::build, "2 rows", "has 3");
  }

  @Test
  void aMissingOrChangedFileIsAnError() throws IOException {
    CsvIteratorBuilder builder = csv("1,2\n");
    DataLoader<Pair> batches = builder.build();
    Files.writeString(file(), "1,2\n3,4\n");
    assertFails(UncheckedIOException.class, () -> pass(batches), "has changed");

    Files.delete(file());
    assertFails(IOException.class, builder::build, file() + ": no such file");
  }

  @Test
  void optionsThatMakeNoSenseAreRefused() throws IOException {
    Class<IllegalArgumentException> refused = IllegalArgumentException.class;

    assertFails(refused, csv("1,2,3\n").labelColumn(3)::build, "labelColumn 3");
    assertFails(refused, csv("1,2\n").dtype(DType.BOOL)::build, "dtype");
    assertFails(refused, csv("1,2\n").delimiter("1")::build, "delimiter");
    assertFails(refused, mx.iterators().csv(file(), Shape.of(2), 0)::build, "batchSize");
    assertFails(refused, mx.iterators().csv(file(), Shape.of(0), 1)::build, "dataShape");
  }
}
