package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SerializationTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void everyDTypeAndShapeComesBackAndOutlivesTheScope() throws Exception {
    for (DType dtype : DType.values()) {
      for (Shape shape : List.of(Shape.of(), Shape.of(0, 2), Shape.of(3, 7000))) {
        int[] values = new Random(1).ints(shape.size(), 0, 2).toArray();
        NDArray back;
        try (TestScope child = mx.child()) {
          back = read(write(child.array(values, shape, dtype)));
        }
        assertThat(back.dtype()).isEqualTo(dtype);
        assertThat(back.shape()).isEqualTo(shape);
        assertThat(back.toIntArray()).isEqualTo(values);
        back.close();
      }
    }
  }

  @Test
  void sparseStaysSparseAndReadOnlyStaysReadOnly() throws Exception {
    NDArray csr = mx.adopt(read(write(matrix().asReadOnly())));
    NDArray rows = mx.adopt(read(write(mx.rowSparse(mx.floats(5), mx.longs(1), Shape.of(3)))));

    assertThat(csr.storageType()).isEqualTo(StorageType.CSR);
    assertThat(csr.isReadOnly()).isTrue();
    assertThat(csr.toIntArray()).isEqualTo(new int[] {0, 1, 2, 0});
    assertThat(rows.storageType()).isEqualTo(StorageType.ROW_SPARSE);
    assertThat(rows.toIntArray()).isEqualTo(new int[] {0, 5, 0});
  }

  @Test
  void aDamagedStreamIsRefusedOrGivesAWellFormedArray() throws Exception {
    for (NDArray array : List.of(matrix(), mx.floats(1, 2))) {
      byte[] good = write(array);
      int version =
          new String(good, java.nio.charset.StandardCharsets.ISO_8859_1).indexOf("FLOAT32") - 3;
      int refused = 0;
      for (int at = version; at < good.length; at++) {
        byte[] cut = Arrays.copyOf(good, at);
        assertThrows(IOException.class, () -> read(cut));
        for (int value : new int[] {0x7f, 0xff}) {
          byte[] damaged = good.clone();
          damaged[at] = (byte) value;
          try (NDArray back = read(damaged)) {
            assertThat(back.toString()).startsWith("[");
          } catch (IOException e) {
            refused++;
          }
        }
      }
      assertThat(refused).isGreaterThan(good.length - version);
      good[version] = 2;
      assertThat(assertThrows(InvalidObjectException.class, () -> read(good)))
          .hasMessageThat()
          .contains("serial form 2");
    }
  }

  private NDArray matrix() {
    return mx.csr(mx.floats(1, 2), mx.longs(1, 0), mx.longs(0, 1, 2), Shape.of(2, 2));
  }

  private static byte[] write(NDArray array) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(array);
    }
    return bytes.toByteArray();
  }

  private static NDArray read(byte[] bytes) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (NDArray) in.readObject();
    }
  }
}
