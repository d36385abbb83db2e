package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.typedmx.codegen.compiler.InputFiles;
import dev.typedmx.codegen.report.Report;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Jazzer's target. An ordinary build only replays its inputs, without Jazzer's agent. */
final class GraphFuzzTest {
  private static final Path INPUTS =
      Path.of("src/test/resources/dev/typedmx/codegen/symbol/GraphFuzzTestInputs/symbol");

  @TempDir static Path folder;

  @Test
  void knownInputsGiveAClassOrAMessage() throws IOException {
    try (DirectoryStream<Path> inputs = Files.newDirectoryStream(INPUTS)) {
      for (Path input : inputs) {
        symbol(Files.readAllBytes(input));
      }
    }
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void symbol(byte[] file) throws IOException {
    Files.write(folder.resolve("net.json"), file);
    ModelRequest request =
        new ModelRequest("net.json", "cafe", "Net", List.of(), List.of(), List.of());
    Report report = new Report();

    Optional<ModelClass> model =
        ModelReader.read(request, new InputFiles(folder, null), Export::noRules, report);

    assertThat(model.isPresent()).isEqualTo(report.isClean());
    model.ifPresent(read -> assertThat(ModelWriter.write(read).toString()).contains("class Net"));
  }
}
