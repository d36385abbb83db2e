package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.files.Bytes.npy;
import static dev.typedmx.api.files.Bytes.vector;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.DType;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class NpyTest extends FileTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void everyVersionLoadsWithALongHeader(int version) throws IOException {
    String padding = " ".repeat(version == 1 ? 40_000 : 70_000);
    String header = "{'descr': '<i4', " + padding + "'fortran_order': False, 'shape': (2,)}\n";

    assertHolds(npy(version, header).ints(1, 2).get(), "arr_0 int32 (2,) [1, 2]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"shape\":(1,2),\"fortran_order\":False,\"descr\":\"<i4\"}",
        "{u'descr': u'<i4', u'fortran_order': False, u'shape': (1L, 2L), }",
        " { 'descr' : '=i4' ,\r\n\t'fortran_order' : False , 'shape' : ( 1 , 2 , ) }\0\0",
        "{'descr': 'int32', 'fortran_order': False, 'shape': (1, 2)}"
      })
  void otherWritersSpellingsLoad(String header) throws IOException {
    assertHolds(npy(1, header).ints(1, 2).get(), "arr_0 int32 (1, 2) [1, 2]");
  }

  @OnlyOn(line = "2.0", because = "1.9.1 has no int16")
  @Test
  void bigEndianElementsAreTurned() throws IOException {
    assertHolds(npy("'>i2'", "(2,)").text("\1\2\377\376").get(), "arr_0 int16 (2,) [258, -2]");
    assertHolds(npy("'>f8'", "()").text("\77\370\0\0\0\0\0\0").get(), "arr_0 float64 () [1.5]");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void fortranOrderBecomesRowMajor(int width) throws IOException {
    assumeTrue(width != 2 || TestedLine.DTYPES.contains(DType.INT16));
    Bytes file =
        npy(1, "{'descr': '<i" + width + "', 'fortran_order': True, 'shape': (70, 3, 400)}");
    for (int i = 0; i < 70 * 3 * 400; i++) {
      file.little(i % 251 - 125, width);
    }
    int[] expected = new int[70 * 3 * 400];
    Arrays.setAll(expected, i -> (i / 1200 + i / 400 % 3 * 70 + i % 400 * 210) % 251 - 125);

    assertThat(load(file.get()).get("arr_0").toIntArray()).isEqualTo(expected);
  }

  @Test
  void anyTrueByteBecomesOne() throws IOException {
    byte[] file = npy("'|b1'", "(3,)").text("\0\2\377").get();

    assertThat(load(file).get("arr_0").toRawBytes()).isEqualTo(new byte[] {0, 1, 1});
  }

  @Test
  void arraysSavedOneAfterAnotherAllLoad() throws IOException {
    assertHolds(
        new Bytes().raw(vector(1)).raw(vector(2, 3)).get(),
        "arr_0 int32 (1,) [1]",
        "arr_1 int32 (2,) [2, 3]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "'|O'; pickled",
        "[('a]', '<f4'), ('b', [('c', '<i4', (2,))])]; structured",
        "'<U5'; strings",
        "'|S2'; strings",
        "'<c8'; complex",
        "'<M8[ns]'; times",
        "'<f16'; not one that MXNet has"
      })
  void dtypesThatMxnetLacksAreExplained(String descr, String reason) {
    assertRefused(npy(descr, "(1,)").longs(0, 0).get(), reason);
  }

  @Test
  void malformedHeadersAreRefused() {
    assertRefused(npy(4, "{}").get(), "npy version 4");
    assertRefused(npy(1, "{'descr': '<i4'}").get(), "needs descr, fortran_order and shape");
    assertRefused(npy("'<i4'", "(-1,)").get(), "expected an extent at \"-1,)");
    assertRefused(npy("'<i4'", "(99999999999999999999,)").get(), "expected an extent");
    assertRefused(npy("'<i4'", "(4294967296, 4294967296)").get(), "no array can have the shape");
    assertRefused(npy("'<i4'", "(1,)").ints(1, 2, 3, 4).get(), "the bytes that follow an array");
  }
}
