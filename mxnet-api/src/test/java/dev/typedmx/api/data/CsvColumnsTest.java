package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.CsvIteratorBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns by name, text labels, empty cells, and headers that look like rows. */
final class CsvColumnsTest extends ScopedTest {
  private static final String PETS = "name,kind,width,height/ab,cat,1,2/cd,dog,,4/";
  private static final String CLEAN = "[2, 1, 4, -1] [1, 0]";

  @TempDir Path folder;

  /** A slash stands for a line break. */
  private CsvIteratorBuilder csv(String content, long width) throws IOException {
    Path file = Files.writeString(folder.resolve("pets.csv"), content.replace('/', '\n'));
    return mx.iterators().csv(file, Shape.of(width), 64);
  }

  private CsvIteratorBuilder pets(String content) throws IOException {
    return csv(content, 2)
        .columns("height", "width")
        .missing(-1)
        .labelColumn("kind")
        .classes("dog", "cat");
  }

  @Test
  void aBlankLineInASingleColumnMayBeAMissingValue() throws IOException {
    assertFails(
        IOException.class, csv("x/1//3/", 1).missing(-1)::build, "line 3: in a single column");
    assertThat(pass(csv("x/1/\"\"/3//", 1).missing(-1).build())).startsWith("[1, -1, 3]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PETS,
        "\uFEFFkind,width,height\r/cat,1,2\r/dog,NA,4",
        "sep=;/name;kind;width;height/a,b;cat;1;2/c|d;dog;#NULL!;4/;;;/",
        "Pets, by \"height,,,/,,,//height\tkind\twidth\t/2\tcat\t1\t/4\tdog\t\t/",
        ",\"the/name/\",\" kind\", width ,height/0,\"a;/\"\"b\",\"cat\",1,2/1,5\" tall,dog ,NaN,4",
        "KIND,Width,Height,height/cat,1,9,2/dog,,9,4",
        "# width height kind/1 2 cat/nan 4 dog/",
        "kind,height,width,,/cat,2,1,,//dog,4,,,/"
      })
  void aTableAsPeopleSaveItReadsLikeACleanOne(String content) throws IOException {
    assertThat(pass(pets(content).build())).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,kind,width,hieght/ab,cat,1,2       | line 1: no column is named "height". The nearest is "hieght"
          Pets//Kind;Width;Heigth/cat;1;2         | line 3: no column is named "height". The nearest is "Heigth"
          ''                                      | line 1: the file ends without a header
          kind,width,height/cat,1,2/dgo,3,4       | line 3: "dgo" is not one of the classes. The nearest is "dog"
          kind,width,height/cat,1,2/,3,4          | line 3: "" is not one of the classes
          kind,width,height,width/cat,1,2,3       | line 1: several columns are named "width"
          kind,width,height/cat,1,2/dog,3         | line 3: a row needs 3 cells, but this has 2
          kind,width,height/cat,1,2/,,/dog,3,4    | line 3: every cell is empty
          kind,width,height/cat,1,tall            | line 2: cell 3, "tall", is not a number
          kind,width,height/                      | line 1: the file ends without a row
          kind,width,height,x/cat,1,2,"a/dog,3,4,b | line 2
          """)
  void aBadTableIsNamedWithItsLine(String content, String message) throws IOException {
    assertFails(IOException.class, pets(content)::build, "pets.csv, " + message);
  }

  @Test
  void eachOptionAlsoWorksAlone() throws IOException {
    assertThat(pass(csv("a,y,b/1,2,3", 2).labelColumn("y").build())).isEqualTo("[1, 3] [2]");
    assertThat(pass(csv("2023,2024,y/1,2,3", 1).columns(List.of("2024")).labelColumn(-1).build()))
        .isEqualTo("[2] [3]");
    assertThat(pass(csv(",cat/1,dog", 1).labelColumn(1).classes("dog", "cat").missing(7).build()))
        .isEqualTo("[7, 1] [1, 0]");
    assertThat(pass(csv("x,y/1,/,/?,4/,/", 2).missing(Double.NaN).build()))
        .isEqualTo("[1, NaN, NaN, NaN, NaN, 4] [0, 0, 0]");
    assertThat(pass(csv("1,", 2).dtype(DType.INT32).missing(-1).build())).isEqualTo("[1, -1] [0]");
    Path labels = Files.writeString(folder.resolve("labels.csv"), "kind\ncat\ndog\n");
    assertThat(pass(csv("1/2", 1).labelCsv(labels).classes("dog", "cat").build()))
        .isEqualTo("[1, 2] [1, 0]");
  }

  @Test
  void aFileThatNeedsAnOptionNamesIt() throws IOException {
    assertFails(IOException.class, csv(PETS, 2).labelColumn("kind")::build, "option columns");
    assertFails(IOException.class, csv("1,2/3,", 2)::build, "option missing");
    assertFails(IOException.class, csv("1,cat", 1).labelColumn(1)::build, "option classes");

    CsvIteratorBuilder sizes = csv("", 1).columns("Größe");
    Files.writeString(folder.resolve("pets.csv"), "Größe\n3\n", ISO_8859_1);
    assertFails(IOException.class, sizes::build, "line 1", "option charset");
    assertThat(pass(sizes.charset(ISO_8859_1).build())).isEqualTo("[3] [0]");
  }

  @Test
  void aNameThatIsANumberIsNotLookedForInTheRows() throws IOException {
    assertFails(
        IOException.class,
        csv("Sales/2022,2023/5,2024/6,7", 1).columns("2024")::build,
        "line 2: no column is named \"2024\". The nearest is \"2022\"");
  }

  @Test
  void skippedLinesMayEndBeforeTheHeaderOrAfterIt() throws IOException {
    for (int lines = 0; lines <= 2; lines++) {
      assertThat(pass(pets("Pets/" + PETS).skipLines(lines).build())).isEqualTo(CLEAN);
    }
    assertThat(pass(csv("x,y/cm,kg/1,2", 1).columns("y").skipLines(2).build()))
        .isEqualTo("[2] [0]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0,1,2/5,6,7", "\uFEFF\"0\";\"1\";\"2\"\r/5;6;7", "0,1,2,/5,6,7", ",0,1/5,6,7"})
  void aFirstLineThatCountsItsColumnsIsAmbiguous(String content) throws IOException {
    assertFails(IOException.class, csv(content, 3).missing(0)::build, "line 1", "skipLines");
    assertThat(pass(csv(content, 3).skipLines(1).build())).isEqualTo("[5, 6, 7] [0]");
    assertThat(pass(csv(content, 3).missing(0).skipLines(0).build())).endsWith("5, 6, 7] [0, 0]");
  }

  @Test
  void underAHeaderOrAmongLabelsSuchALineIsARow() throws IOException {
    assertThat(pass(csv("a,b/0,1", 2).build())).isEqualTo("[0, 1] [0]");
    Path labels = Files.writeString(folder.resolve("labels.csv"), "0,1\n1,0\n");
    assertThat(pass(csv("0/6", 1).labelCsv(labels).labelShape(Shape.of(2)).build()))
        .isEqualTo("[0, 6] [0, 1, 1, 0]");
    assertFails(
        IOException.class,
        csv("6", 1).labelCsv(labels).labelShape(Shape.of(2))::build,
        "skipLines");
  }

  @Test
  void optionsThatMakeNoSenseAreRefused() throws IOException {
    Class<IllegalArgumentException> refused = IllegalArgumentException.class;

    assertFails(refused, pets(PETS).columns("width")::build, "1 names", "2 elements");
    assertFails(refused, pets(PETS).classes("a", "a")::build, "\"a\" twice");
    assertFails(refused, pets(PETS).labelColumn(1)::build, "only one");
    assertFails(refused, pets(PETS).dtype(DType.INT32).missing(Double.NaN)::build, "missing, NaN");
    assertFails(refused, pets(PETS).missing(1e39)::build, "too large for float32");
    assertFails(refused, csv("1,2", 2).classes("a")::build, "needs labelColumn");
  }
}
