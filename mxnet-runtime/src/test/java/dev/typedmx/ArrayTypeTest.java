package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.DType.FLOAT32;
import static dev.typedmx.DType.INT64;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ArrayTypeTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "float32[batch, 3, 224, 224]",
        "[n, d]",
        "bfloat16",
        "int64[]",
        "[...]",
        "[?, 3]",
        "[..., width]",
        "[batch, ...]",
        "[2 * (n + 1), a - (b - c), a / (b * c), a * b / c - 1]",
        "[höhe]"
      })
  void printsWhatItParsed(String text) {
    assertThat(ArrayType.parse(text).toString()).isEqualTo(text);
  }

  @Test
  void spacesAndSpareParenthesesDoNotMatter() {
    assertThat(ArrayType.parse(" float32 [ n,(2*n)+1 ]\n"))
        .isEqualTo(ArrayType.parse("float32[n, 2 * n + 1]"));
    assertThat(ArrayType.parse("bool[...]")).isEqualTo(ArrayType.parse("bool"));
    assertThat(ArrayType.of(INT64, Shape.of(2, 0))).isEqualTo(ArrayType.parse("int64[2, 0]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""              | found the end
          float[2]        | a dtype (float32, float64,
          float32(2, 3)   | expected '[', but found '('
          [2, 3           | expected ',' or ']', but found the end
          [2,]            | a number or a name, but found ']'
          [2n]            | found '2n'
          [-1, 3]         | '?' stands for any
          [2][3]          | expected the end
          [..., 2, ...]   | only once
          [1 / 0]         | 1 / 0 has no value
          [1 - 2]         | 1 - 2 is negative
          [99999999999999999999] | a number or a name
          """)
  void saysWhatIsMalformed(String text, String message) {
    assertThat(assertThrows(IllegalArgumentException.class, () -> ArrayType.parse(text)))
        .hasMessageThat()
        .contains(message);
  }

  @Test
  void refusesATextTooDeepToParse() {
    assertThrows(IllegalArgumentException.class, () -> ArrayType.parse("[" + "(".repeat(100_000)));
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> ArrayType.parse("[" + "(".repeat(999))))
        .hasMessageThat()
        .endsWith("parentheses nest over 32 deep");
    assertThat(ArrayType.parse("[" + "(".repeat(32) + "n" + ")".repeat(32) + ", (n)]").toString())
        .isEqualTo("[n, n]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float32           | 2 3   | true
          int64             | 2 3   | false
          []                | 1     | false
          [n, n]            | 3 3   | true
          [n, n]            | 3 4   | false
          [?, ?]            | 3 4   | true
          [..., 4]          | 4     | true
          [..., 3, 4]       | 4     | false
          [2, ..., 4]       | 2 9 4 | true
          [2, ..., 4]       | 2 4 9 | false
          [n / 2, n]        | 3 7   | true
          [n / 2, n]        | 4 7   | false
          [2 * n]           | 7     | false
          [n + 3]           | 2     | false
          [2 * n, 3 * n]    | 4 6   | true
          [2 * n, 3 * n]    | 4 9   | false
          [a * b, 2 * a, 9 - b] | 6 4 6 | true
          [a * b, 2 * a, 9 - b] | 7 4 6 | false
          [n, 4 / n]        | 0 4   | false
          """)
  void fitsTheArraysThatItDescribes(String type, String extents, boolean fits) {
    Shape shape = Shape.of(Arrays.stream(extents.split(" ")).mapToLong(Long::parseLong).toArray());

    assertThat(ArrayType.parse(type).fits(FLOAT32, shape)).isEqualTo(fits);
  }

  @Test
  void namesHoldAcrossArrays() {
    Map<String, Long> sizes = new HashMap<>();
    ArrayType.parse("[batch, d]").check("data", FLOAT32, Shape.of(8, 5), sizes);
    ArrayType labels = ArrayType.parse("int64[k, batch]");

    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> labels.check("labels", INT64, Shape.of(1, 7), sizes)))
        .hasMessageThat()
        .isEqualTo("labels must be int64[k, batch] with batch = 8, but is int64[1, 7]");
    assertThat(sizes).containsExactly("batch", 8L, "d", 5L);
  }
}
