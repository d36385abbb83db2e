package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.Compiler.javac;

import com.google.testing.compile.JavaFileObjects;
import dev.typedmx.api.OnlyOn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PipelineTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mx.loader(pairs, %s)                               | Batchify.group(stack, stack) | stack
          mx.loader(arrays, %s)                              | stack            | Batchify.group(stack, stack)
          mx.loader(pairs, Batchify.group(stack, %s))        | stack            | stack, stack
          mx.loader(pairs.map((m, p) -> %s), stack)          | p.first()        | p
          pairs.map((m, p) -> m.nd().square(%s))             | p.first()        | p
          arrays.map((MX m, %s x) -> x)                      | NDArray          | Pair
          pairs.mapFirst((m, x) -> %s)                       | x                | new Pair(x, x)
          Dataset.zip(arrays, %s)                            | arrays           | pairs
          """)
  void whatDoesNotFitDoesNotCompile(String statement, String right, String wrong) {
    assertThat(errorLines(statement.formatted(right), statement.formatted(wrong)))
        .containsExactly(3L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DataLoader<%s> l = mx.loader(arrays, mx.batchify().padWithLengths().build()).build() | Pair | NDArray
          mx.datasets().indexed(%s, new long[0])             | arrays           | 140737488355328L
          mx.datasets().recordFile(path, %s)                 | path             | "a.idx"
          """)
  @OnlyOn(line = "2.0", because = "1.9.1 has no datasets() or batchify()")
  void norDoesWhatDoesNotFitABuilder(String statement, String right, String wrong) {
    whatDoesNotFitDoesNotCompile(statement, right, wrong);
  }

  @Test
  void aBatchifyFunctionTakesOnlyItsForm() {
    assertThat(
            errorLines(
                "stack.apply(mx, java.util.List.of(arrays.get(mx, 0)))",
                "stack.apply(mx, java.util.List.of(pairs.get(mx, 0)))"))
        .containsExactly(3L);
  }

  /** The statements are on lines 2 and 3. */
  private static List<Long> errorLines(String first, String second) {
    String source =
        "import dev.typedmx.*; import dev.typedmx.api.*; class Use { void use(MX mx,"
            + " Dataset<NDArray> arrays, Dataset<Pair> pairs, Batchify<NDArray> stack,"
            + " java.nio.file.Path path) {\n{%s;}\n{%s;}\n}}".formatted(first, second);
    return javac()
        .withOptions("-proc:none")
        .compile(JavaFileObjects.forSourceString("Use", source))
        .errors()
        .stream()
        .map(error -> error.getLineNumber())
        .distinct()
        .toList();
  }
}
