package dev.typedmx.internal.value;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.ffi.PackedFunction;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.registry.Registry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class OperatorFactsTest {
  private final List<String> functions =
      PackedFunction.names().stream()
          .filter(name -> name.matches("_np[ix]\\..*"))
          .map(name -> name.substring(5))
          .toList();
  private final List<String> operators = Registry.operatorNames();

  @Test
  void everyFactIsOfSomethingThatTheLibraryHas() {
    for (Chore chore : Chore.values()) {
      assertThat(operators).contains(chore.operatorName());
    }
    assertThat(operators).contains(OperatorFacts.get("statistics.writer"));
    for (String table : List.of("functions", "leading", "trailing")) {
      assertThat(OperatorFacts.table(table)).isNotEmpty();
      OperatorFacts.table(table)
          .values()
          .forEach(names -> assertThat(functions).containsAtLeastElementsIn(names));
    }
    OperatorFacts.table("call")
        .forEach(
            (key, words) -> {
              assertThat(functions).contains(key.split("\\.", -1)[0]);
              assertThat(operators).contains(words.get(0));
            });
  }

  /** Plain words such as "pad" are operators too, so this looks for native spellings. */
  @Test
  void noOperatorIsNamedInTheRuntimesJava() throws Exception {
    Pattern literal =
        Pattern.compile("\"(_\\w+|[A-Z][a-z]+[A-Z]\\w*|[a-z]+_\\w+|Convolution|Dropout)\"");
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        List<String> named =
            literal.matcher(Files.readString(file)).results().map(found -> found.group(1)).toList();
        assertWithMessage(file.toString()).that(named).containsNoneIn(operators);
      }
    }
  }
}
