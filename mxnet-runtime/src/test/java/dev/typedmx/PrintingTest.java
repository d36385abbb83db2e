package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PrintingTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void arraysPrintAsNumPyPrintedThem() throws IOException {
    List<String> cases;
    try (InputStream in = getClass().getResourceAsStream("printing-cases.txt")) {
      cases = new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
    List<String> wrong = new ArrayList<>();
    for (String line : cases) {
      String[] fields = line.split(";", -1);
      DType dtype = DType.valueOf(fields[0].toUpperCase(Locale.ROOT));
      Shape shape =
          Shape.of(
              Stream.of(fields[1].split(",", -1))
                  .filter(s -> !s.isEmpty())
                  .mapToLong(Long::parseLong)
                  .toArray());
      byte[] pattern = HexFormat.of().parseHex(fields[2]);
      byte[] bytes = new byte[(int) shape.size() * dtype.byteSize()];
      IntStream.range(0, bytes.length).forEach(i -> bytes[i] = pattern[i % pattern.length]);
      String text =
          mx.fromRawBytes(ByteBuffer.wrap(bytes), shape, dtype).toString().replace('\n', '|');
      if (!text.equals(fields[3])) {
        wrong.add("\n" + line + "\n" + text);
      }
    }
    assertThat(cases).isNotEmpty();
    assertThat(wrong).isEmpty();
  }

  @Test
  void aSparseArrayTooLargeToBeDensePrintsItsEdges() {
    NDArray wide =
        mx.csr(
            mx.floats(1.5f, 2),
            mx.longs(1, (1L << 40) - 1),
            mx.longs(0, 1, 2),
            Shape.of(2, 1L << 40));

    assertThat(wide.toString())
        .isEqualTo("[[0.  1.5 0.  ... 0.  0.  0. ]\n [0.  0.  0.  ... 0.  0.  2. ]]");
  }

  @Test
  void closedAndFailedArraysSaySo() {
    NDArray failed = mx.failing(mx.floats(1));

    assertThat(failed.toString()).startsWith("<failed array: _npi_take(");
    failed.close();
    assertThat(failed.toString()).isEqualTo("<closed array>");
  }
}
