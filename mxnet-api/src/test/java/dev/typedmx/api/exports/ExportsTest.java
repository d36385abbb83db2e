package dev.typedmx.api.exports;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.TestedLine;
import dev.typedmx.api.exports.Verdict.Kind;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ExportsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "adaptive-default",
        "adaptive-default-conv",
        "convsoftmax-16-last",
        "convsoftmax-32-1d",
        "deepar-lstm-short",
        "multinomial-one",
        "multinomial-prob",
        "normal-unknown-batch",
        "normal-unknown-dense",
        "npconcat-last",
        "npconcat-rows",
        "v2-selfatt-2"
      })
  void aStoredExportGivesPythonsResults(String name) throws IOException {
    assertThat(verdict(unpacked(name))).isEqualTo(new Verdict(Kind.RIGHT, ""));
  }

  @Test
  void otherResultsAreFoundWrong() throws IOException {
    Export export = unpacked("normal-unknown-batch");
    Files.copy(
        export.file("-in.npz"), export.file("-out.npz"), StandardCopyOption.REPLACE_EXISTING);

    assertThat(verdict(export).kind()).isEqualTo(Kind.WRONG);
  }

  /** Only the other line may refuse an export, and none of those that are spelled out for 1.9. */
  @Tag("python")
  @ParameterizedTest
  @CsvSource({
    "1.9, typedmx.python19, ^(spelled|fused)-\\d+ (?!resnet)|^(call|chain|function|layer)-\\d*[05]3\\b, 300",
    "2.0, typedmx.python, ^(function|layer|spelled|call)-\\d*[05]3\\b|batch_dot.*quantized|attention.*fused, 20"
  })
  void aSliceOfPythonsExportsGivesItsResults(
      String writer, String property, String only, int atLeast) throws Exception {
    String python = System.getProperty(property, "python3");
    String script = "src/test/python/exports/export.py";
    Path log = folder.resolve("python.log");
    Process process =
        new ProcessBuilder(python, "-B", script, folder.toString(), "--only", only)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    int status = process.waitFor();
    assertWithMessage(Files.readString(log)).that(status).isEqualTo(0);
    assertWithMessage("the MXNet of -D%s", property)
        .that(Files.readString(folder.resolve("version")))
        .startsWith(writer);

    List<Export> right = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    Exports.examine(
        Export.listedIn(folder),
        (export, verdict) -> {
          boolean spelled = writer.equals("1.9") && export.toString().startsWith("spelled");
          if (verdict.kind() == Kind.RIGHT) {
            right.add(export);
          } else if (verdict.kind() != Kind.REFUSED || writer.equals(TestedLine.NAME) || spelled) {
            faults.add(export + ": " + verdict);
          }
        });

    assertThat(faults).isEmpty();
    assertThat(right.size()).isAtLeast(atLeast);
  }

  private static Verdict verdict(Export export) {
    return new Examination(export, route -> {}).verdict();
  }

  private Export unpacked(String name) throws IOException {
    Export export = new Export(folder.resolve(name), false, "");
    try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/exports.zip"))) {
      for (String ending : List.of("-symbol.json", ".params", "-in.npz", "-out.npz")) {
        Files.copy(zip.getPath(name + ending), export.file(ending));
      }
    }
    return export;
  }
}
