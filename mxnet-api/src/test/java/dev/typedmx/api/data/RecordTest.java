package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.io.RecordFile;
import dev.typedmx.api.io.RecordWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class RecordTest extends ScopedTest {
  @TempDir Path folder;
  private Path rec;
  private Path idx;

  /** Records at the offsets 0, 12 and 24. */
  @BeforeEach
  void writeThreeRecords() throws IOException {
    rec = folder.resolve("a; b?#(.rec");
    idx = folder.resolve("a; b?#(.idx");
    write(rec, idx, "a", "bb", "ccc");
  }

  @Test
  void theBytesAreThoseOfTheFormat() throws IOException {
    byte[] split = HexFormat.of().parseHex("010203040a23d7ce05");
    try (RecordWriter writer = RecordWriter.create(rec, idx)) {
      writer.write(7, split);
      writer.write(new byte[0]);
    }

    assertThat(HexFormat.of().formatHex(Files.readAllBytes(rec)))
        .isEqualTo("0a23d7ce0400002001020304" + "0a23d7ce0100006005000000" + "0a23d7ce00000000");
    assertThat(Files.readString(idx)).isEqualTo("7\t0\n8\t24\n");
    RecordFile file = RecordFile.open(rec, idx);
    assertThat(file.read(file.positionOf(7))).isEqualTo(split);
    assertThat(file.read(1)).isEmpty();
    assertThat(file.positionOf(0)).isEqualTo(-1);
    assertThat(RecordFile.open(rec).key(1)).isEqualTo(1);
  }

  @Test
  void anIndexMayListASplitOfTheRecords() throws IOException {
    Path head = Files.writeString(folder.resolve("train.idx"), "0\t0\n1\t12\n");
    Files.writeString(idx, "2\t24\r\n0\t0\r\n");

    assertThat(pass(LineData.records(mx, rec, head).items(mx))).isEqualTo("[97] | [98, 98]");
    assertThat(pass(records().items(mx))).isEqualTo("[99, 99, 99] | [97]");
    assertThat(RecordFile.open(rec, idx).positionOf(1)).isEqualTo(-1);
  }

  @Test
  void aFilesOwnIndexThatIsCutAnywhereIsAnError() throws IOException {
    String whole = Files.readString(idx);
    for (int length = 0; length < whole.length() - 1; length++) {
      Files.writeString(idx, whole.substring(0, length));
      assertFails(IOException.class, this::records, idx + ", line");
    }
  }

  @Test
  void twoFilesWorkFromOneThread() throws IOException {
    Path other = folder.resolve("other.rec");
    write(other, Pictures.idx(other), "x", "y", "z");
    Dataset<NDArray> second = LineData.records(mx, other, Pictures.idx(other));

    assertThat(pass(Dataset.zip(records(), second).items(mx)))
        .isEqualTo("[97] [120] | [98, 98] [121] | [99, 99, 99] [122]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF0\t0\r\n1\t12\r\n2\t24\r\n",
        "\n0\t0\n\n1 12\n  \n2\t24\n\n",
        "Index of 3 records\nkey\toffset\n0\t0\n1\t12\n2\t24",
        "90\t0\n5\t12\n700\t24\n"
      })
  void anIndexAsPeopleSaveItReadsLikeACleanOne(String index) throws IOException {
    Files.writeString(idx, index);

    assertThat(pass(records().items(mx))).isEqualTo("[97] | [98, 98] | [99, 99, 99]");
  }

  @ParameterizedTest
  @CsvSource({
    "'', line 1: the index ends with 0 of the 3",
    "0 0/1 12/, line 2: the index ends with 2 of the 3",
    "0 0/2 24, line 2: the index ends with 2 of the 3",
    "x 12/2 24/, line 1: expected",
    "0 0/oops/1 12/2 24, line 2: expected",
    "x 0/1 12/2 24, line 1: expected",
    "key 0\t0/1 12/2 24/, line 1: expected",
    "0 0/1 12/2, line 3: expected",
    "0 0/1 12/2 2, line 3: no record",
    "0 0/1 12/2 36, line 3: no record",
    "0 0/1 12/2 9999999999999999999, line 3: a number is too large",
    "0 0/1 12/2 12, line 3: the offset 12 is listed twice",
    "0 0/1 12/0 24, line 3: the key 0 is also on line 1"
  })
  void aBadIndexIsNamedWithItsLine(String index, String message) throws IOException {
    Files.writeString(idx, index.replace('/', '\n'));

    assertFails(IOException.class, this::records, idx + ", " + message);
    assertFails(
        IOException.class,
        mx.iterators().imageRecord(rec, Shape.of(3, 1, 1), 1).idx(idx)::build,
        message);
  }

  @Test
  void aCutAnywhereInARecordIsNamedWithItsOffset() throws IOException {
    byte[] whole = Files.readAllBytes(rec);
    for (int length = 25; length < whole.length; length++) {
      Files.write(rec, Arrays.copyOf(whole, length));
      assertFails(IOException.class, this::records, rec + ", offset 24", "cut");
    }
  }

  @Test
  void whatIsNoRecordFileIsRefused() throws IOException {
    Files.writeString(rec, "This is not RecordIO at all.");

    assertFails(IOException.class, this::records, rec + ", offset 0", "not RecordIO");
    assertFails(IOException.class, () -> RecordFile.open(folder), "folder");
    assertFails(IOException.class, () -> RecordFile.open(folder.resolve("gone")), "gone");
  }

  @Test
  void recordsWithoutImageHeadersAreRefused() throws IOException {
    write(rec, idx, "short", "A text that is long enough to be a header");
    Dataset<?> images = LineData.images(mx, rec, idx);

    assertFails(UncheckedIOException.class, () -> images.get(mx, 0), "offset 0", "not a header");
    assertFails(UncheckedIOException.class, () -> images.get(mx, 1), "offset 16", "not a header");
  }

  @Test
  void aFileThatChangesUnderADatasetIsNoticed() throws IOException {
    Dataset<NDArray> records = records();
    write(rec, idx, "x");

    assertFails(UncheckedIOException.class, () -> records.get(mx, 0), "has changed");
  }

  @Test
  void theOldFilesLastUntilTheWriterCloses() throws IOException {
    assertFails(
        IOException.class, () -> RecordWriter.create(rec, folder.resolve("no/x")), "folder");
    try (RecordWriter writer = RecordWriter.create(rec, idx)) {
      writer.write(RecordFile.open(rec, idx).read(2));
      assertFails(IllegalArgumentException.class, () -> writer.write(0, new byte[1]), "already");
    }

    assertThat(pass(records().items(mx))).isEqualTo("[99, 99, 99]");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.toList()).containsExactlyElementsIn(List.of(rec, idx));
    }
  }

  private Dataset<NDArray> records() throws IOException {
    return LineData.records(mx, rec, idx);
  }

  private static void write(Path rec, Path idx, String... records) throws IOException {
    try (RecordWriter writer = RecordWriter.create(rec, idx)) {
      for (String record : records) {
        writer.write(record.getBytes(UTF_8));
      }
    }
  }
}
