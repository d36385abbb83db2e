package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Jazzer's target. An ordinary build only replays its inputs, without Jazzer's agent. */
final class TypeStringFuzzTest {
  private static final Path INPUTS =
      Path.of("src/test/resources/dev/typedmx/dumper/TypeStringFuzzTestInputs/typeString");

  @Test
  void knownInputsGiveValuesToTry() throws IOException {
    try (DirectoryStream<Path> inputs = Files.newDirectoryStream(INPUTS)) {
      for (Path input : inputs) {
        typeString(Files.readAllBytes(input));
      }
    }
  }

  @Test
  void aLongTypeCostsNoStack() {
    TypeString type =
        TypeString.parse("{" + "'a', ".repeat(20_000) + "'b'}, optional, default='b'");

    assertThat(type.defaultValue()).isEqualTo("b");
    assertThat(type.alternatives("a")).containsExactly("b");
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void typeString(byte[] data) {
    String text = new String(data, UTF_8);
    TypeString type = TypeString.parse(text);
    String current = type.isRequired() ? type.dummy() : type.defaultValue();

    assertThat(text).startsWith(type.base());
    assertThat(type.alternatives(current)).doesNotContain(current);
  }
}
