package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typedmx.api.files.Bytes.npy;
import static dev.typedmx.api.files.Bytes.replace;
import static dev.typedmx.api.files.Bytes.vector;
import static dev.typedmx.api.files.Bytes.withEntryField;
import static dev.typedmx.api.files.Bytes.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.ArrayFormat;
import java.io.IOException;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class NpzTest extends FileTest {
  @Test
  void orderAndCaseAreKept() throws IOException {
    byte[] file =
        zip(
            9,
            "arr_10.npy",
            vector(1),
            "arr_2.npy",
            vector(2),
            "w.npy",
            vector(3),
            "W.npy",
            vector(4));

    assertHolds(
        file,
        "arr_10 int32 (1,) [1]",
        "arr_2 int32 (1,) [2]",
        "w int32 (1,) [3]",
        "W int32 (1,) [4]");
  }

  @Test
  void whatIsNoArrayIsPassedOver() throws IOException {
    byte[] note = "Some words about the data".getBytes(UTF_8);
    byte[] file =
        zip(
            9,
            "d/",
            new byte[0],
            "d/x.npy",
            vector(1),
            "README",
            note,
            "__MACOSX/d/._x.npy",
            note,
            "bare",
            vector(2));

    assertHolds(file, "d/x int32 (1,) [1]", "bare int32 (1,) [2]");
    assertRefused(zip(9, "model/data.pkl", note), "no npy file", "model/data.pkl");
  }

  @Test
  void zip64FieldsAndACommentAreRead() throws IOException {
    byte[] member = vector(7);
    CRC32 crc = new CRC32();
    crc.update(member);
    Bytes file = new Bytes().text("PK\3\4").raw(new byte[22]).ints(5).text("x.npy").raw(member);
    int directory = file.get().length;
    file.text("PK\1\2").ints(0, 0, 0, (int) crc.getValue(), -1, -1).little(5, 2).little(28, 2);
    file.raw(new byte[10]).ints(-1).text("x.npy").little(1, 2).little(24, 2);
    int end = file.longs(member.length, member.length, 0).get().length;
    file.text("PK\6\6").longs(44).ints(0, 0, 0).longs(1, 1, end - directory, directory);
    file.text("PK\6\7").ints(0).longs(end).ints(1);
    file.text("PK\5\6").ints(-1, -1, -1, -1).little(2, 2).text("hi");

    assertHolds(file.get(), "x int32 (1,) [7]");
  }

  @Test
  void storedEntriesWhoseSizesFollowThemAreRead() throws IOException {
    // NumPy writes these to a pipe, in which it cannot go back.
    Bytes file = new Bytes();
    Bytes directory = new Bytes();
    for (int i = 0; i < 2; i++) {
      byte[] member = vector(i);
      CRC32 sum = new CRC32();
      sum.update(member);
      int crc = (int) sum.getValue();
      directory.text("PK\1\2").ints(0, 8, 0, crc, member.length, member.length).little(5, 2);
      directory.raw(new byte[12]).ints(file.get().length).text(i + ".npy");
      file.text("PK\3\4").little(45, 2).ints(8, 0, 0, 0, 0, 5).text(i + ".npy").raw(member);
      file.text("PK\7\10").ints(crc).longs(member.length, member.length);
    }
    int start = file.get().length;
    file.raw(directory.get()).text("PK\5\6").ints(0, 2 << 16 | 2, directory.get().length, start);

    assertHolds(file.little(0, 2).get(), "0 int32 (1,) [0]", "1 int32 (1,) [1]");
    assertRefused(replace(file.get(), "1.npy\u0093", "7.npy\u0093"), "lacks the entry \"7.npy\"");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, 8", "UTF-8, 2056", "IBM437, 8"})
  void namesAreReadWhetherOrNotTheirEncodingIsMarked(String charset, int flags) throws IOException {
    String name = new String("größe.npy".getBytes(charset), ISO_8859_1);
    String blank = "x".repeat(name.length());
    byte[] file =
        withEntryField(replace(zip(9, blank, vector(1)), blank, name), 8, 8 << 16 | flags);
    file[7] = (byte) (flags >> 8);

    assertHolds(file, "größe int32 (1,) [1]");
  }

  @Test
  void aRepeatedNameIsRefused() throws IOException {
    byte[] file = replace(zip(0, "a.npy", vector(1), "b.npy", vector(2)), "b.npy", "a.npy");

    assertRefused(file, "two arrays named \"a\"");
  }

  @Test
  void aChangedElementInTheLastArrayLeavesNoneOpen() throws IOException {
    byte[] file = zip(0, "a.npy", vector(1), "b.npy", vector(0x41414141));

    assertRefused(replace(file, "AAAA", "AABA"), "array \"b\"", "CRC");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noChangedByteGivesOtherArrays(boolean deflated) throws IOException {
    byte[] plain = zip(9, "a.npy", vector(1, 2), "b.npy", vector(3));
    List<String> expected = describe(load(plain));
    byte[] file = deflated ? plain : saved(load(plain), ArrayFormat.NPZ);
    int refused = 0;
    for (int i = 0; i < file.length; i++) {
      byte[] changed = file.clone();
      changed[i] ^= 1;
      try {
        assertWithMessage("byte %s", i).that(describe(load(changed))).isEqualTo(expected);
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(file.length / 2);
  }

  @Test
  void whatCannotBeUnpackedIsExplained() throws IOException {
    byte[] file = zip(9, "a.npy", vector(1));

    assertRefused(withEntryField(file, 8, 8 << 16 | 1), "encrypted", "np.savez");
    assertRefused(withEntryField(file, 8, 12 << 16), "compression method: 12");
    assertRefused(withEntryField(file, 24, 1 << 29), "cannot unpack to 536870912");
    assertRefused(zip(9, "a.npy", npy("'<i4'", "(2,)").ints(1).get()), "needs 8 bytes");
    assertRefused(
        zip(9, "a.npy", vector(1), "names.npy", npy("'<U1'", "()").ints(65).get()),
        "entry \"names.npy\"",
        "strings");
  }

  @Test
  void scipysMatrixLoadsWithItsColumnsInAnyOrder() throws IOException {
    assertHolds(scipy(npy("'|S3'", "()").text("csr")), "arr_0 int32 (2, 3) CSR [6, 0, 5, 0, 7, 0]");
    assertHolds(
        scipy(npy("'<U3'", "()").ints('c', 's', 'r')), "arr_0 int32 (2, 3) CSR [6, 0, 5, 0, 7, 0]");
    assertRefused(scipy(npy("'|S3'", "()").text("csc")), "\"csc\"", "tocsr()");
  }

  @Test
  void denseArraysMayHaveTheNamesOfSparseParts() throws IOException {
    assertHolds(
        zip(9, "format.npy", vector(1), "shape.npy", vector(2)),
        "format int32 (1,) [1]",
        "shape int32 (1,) [2]");
  }

  private static byte[] scipy(Bytes format) throws IOException {
    return zip(
        9,
        "indices.npy",
        vector(2, 0, 1),
        "indptr.npy",
        vector(0, 2, 3),
        "format.npy",
        format.get(),
        "shape.npy",
        vector(2, 3),
        "data.npy",
        vector(5, 6, 7),
        "_is_array.npy",
        npy("'|b1'", "()").text("\1").get());
  }
}
