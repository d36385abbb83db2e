package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.files.Bytes.V1;
import static dev.typedmx.api.files.Bytes.V2;
import static dev.typedmx.api.files.Bytes.V3;
import static dev.typedmx.api.files.Bytes.params;

import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ArrayFormat;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ParamsFileTest extends FileTest {
  private static final int INT32 = 4;
  private static final int INT64 = 6;

  @Test
  void everyAgeOfArrayLoads() throws IOException {
    Bytes file = params(4);
    file.ints(2, 1, 2).ints(1, 0, INT32).ints(1, 2);
    file.ints(V1).shape(2).ints(1, 0, INT32).ints(3, 4);
    file.ints(V2, 0).shape(2, 1).ints(1, 0, INT32).ints(5, 6);
    file.ints(V3, 0).shape().ints(1, 0, INT32).ints(7);

    assertHolds(
        file.names().get(),
        "arr_0 int32 (1, 2) [1, 2]",
        "arr_1 int32 (2,) [3, 4]",
        "arr_2 int32 (2, 1) [5, 6]",
        "arr_3 int32 () [7]");
  }

  @Test
  void anArrayFromAGpuLoadsOnTheScopesDevice() throws IOException {
    byte[] file = params(1).ints(V2, 0).shape(1).ints(2, 3, INT32).ints(9).names("arg:w").get();

    assertHolds(file, "arg:w int32 (1,) [9]");
    assertThat(load(file).get("arg:w").device()).isEqualTo(Device.cpu());
  }

  @Test
  void placeholdersAreLeftOutAndTheRestKeepTheirNumbers() throws IOException {
    Bytes file = params(6).ints(0).ints(V1, 0).ints(V2, 0, 0).ints(V2, -1, 0).ints(V3, 0, -1);
    file.ints(V3, 0).shape(0, 2).ints(1, 0, INT32);

    assertHolds(file.names().get(), "arr_5 int32 (0, 2) []");
  }

  @Test
  void namesAreUtf8OrElseLatin1() throws IOException {
    Bytes file = params(2).ints(1, 1, 1, 0, INT32, 1).ints(1, 1, 1, 0, INT32, 2);

    assertHolds(file.names("\303\251", "\350").get(), "é int32 (1,) [1]", "è int32 (1,) [2]");
  }

  @Test
  void columnsAreSortedAndUnusedRoomIsDropped() throws IOException {
    assertHolds(csr(new long[] {0, 2, 3}, 2, 0, 1, 99), "m int32 (2, 3) CSR [2, 0, 1, 0, 3, 0]");
  }

  @Test
  void aMatrixOfZerosMayStoreNothing() throws IOException {
    assertHolds(csr(new long[0]), "m int32 (2, 3) CSR [0, 0, 0, 0, 0, 0]");
  }

  @Test
  void theIndicesTellHowManyValuesAreStored() throws IOException {
    // MXNet writes the shape of the values, here (0, 2), before it waits for them.
    Bytes file = params(1).ints(V2, 1).shape(0, 2).shape(3, 2).ints(1, 0, INT32);
    file.ints(INT64).shape(1).ints(8, 9).longs(2);

    assertHolds(file.names("r").get(), "r int32 (3, 2) ROW_SPARSE [0, 0, 0, 0, 8, 9]");
  }

  @Test
  void sparseIndicesAreChecked() {
    assertRefused(csr(new long[] {0, 1, 2}, 0, 3), "array \"m\"", "outside an axis of extent 3");
    assertRefused(csr(new long[] {0, 2, 2}, 1, 1), "without repeats");
    assertRefused(csr(new long[] {0, 9, 2}, 0, 1), "indptr must never decrease");
    assertRefused(csr(new long[] {0, 2}, 0, 1), "indptr needs one entry more");
  }

  @Test
  void whatIsMalformedIsNamedWithItsPlace() {
    assertRefused(
        params(1).ints(V2, 0).shape(1).ints(1, 0, 13).get(),
        "array 1 of 1, at offset 24",
        "no dtype with the code 13");
    assertRefused(params(1).ints(V2, 3).get(), "no storage type with the code 3");
    assertRefused(params(1).ints(V2, 0).shape(-2).ints(1, 0, 0).get(), "the shape (-2,)");
    assertRefused(
        params(1).ints(V2, 0).shape(1L << 32, 1L << 32).ints(1, 0, 0).names().get(),
        "no array can have the shape");
    assertRefused(params(1).ints(0).names("a", "b").get(), "1 arrays, but 2 names");
    assertRefused(params(0).names().text("more").get(), "4 bytes follow its end");
  }

  @Test
  void aRepeatedNameIsRefusedSinceOneArrayWouldBeLost() {
    Bytes file = params(2).ints(1, 1, 1, 0, INT32, 1).ints(1, 1, 1, 0, INT32, 2);

    assertRefused(file.names("w", "w").get(), "two arrays named \"w\"");
  }

  @Test
  void whatIsWrittenIsVersion2UnlessAnArrayHasNoAxes() throws IOException {
    NDArray vector = mx.array(new int[] {8});
    NDArray scalar = mx.array(new int[] {8}, Shape.of());

    assertThat(saved(Map.of("w", vector), ArrayFormat.PARAMS))
        .isEqualTo(params(1).ints(V2, 0).shape(1).ints(1, 0, INT32, 8).names("w").get());
    assertThat(saved(Map.of("arr_0", scalar), ArrayFormat.PARAMS))
        .isEqualTo(params(1).ints(V3, 0).shape().ints(1, 0, INT32, 8).names().get());
  }

  /** A matrix of 2 by 3, whose stored values count from 1. */
  private static byte[] csr(long[] indptr, long... columns) {
    Bytes file = params(1).ints(V2, 2).shape(columns.length).shape(2, 3).ints(1, 0, INT32);
    file.ints(INT64).shape(indptr.length).ints(INT64).shape(columns.length);
    file.ints(IntStream.rangeClosed(1, columns.length).toArray());
    return file.longs(indptr).longs(columns).names("m").get();
  }
}
