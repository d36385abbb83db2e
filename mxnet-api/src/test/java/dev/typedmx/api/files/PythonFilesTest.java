package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.NDArray;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.io.Safetensors;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Python writes files, Java reads them and writes them again, and Python compares. */
@Tag("python")
final class PythonFilesTest extends FileTest {
  @Test
  void numpyAndMxnetAgreeWithUsBothWays() throws Exception {
    Path theirs = Files.createDirectory(folder.resolve("theirs"));
    Path ours = Files.createDirectory(folder.resolve("ours"));
    python("array_files.py", "write", theirs);

    try (DirectoryStream<Path> files = Files.newDirectoryStream(theirs)) {
      for (Path file : files) {
        Map<String, NDArray> arrays = mx.load(file);
        mx.save(ours.resolve(file.getFileName() + ".npz"), arrays);
        mx.save(ours.resolve(file.getFileName() + ".params"), arrays);
        if (arrays.size() == 1) {
          mx.save(ours.resolve(file.getFileName() + ".npy"), arrays);
        }
      }
    }

    assertThat(python("array_files.py", "check", ours)).isEqualTo("36 files agree");
  }

  @Test
  void theSafetensorsLibraryAgreesWithUsBothWays() throws Exception {
    python("safetensors_files.py", "write", folder);

    Map<String, NDArray> arrays = mx.load(folder.resolve("theirs.safetensors"));
    Map<String, String> metadata = Safetensors.metadata(folder.resolve("theirs.safetensors"));
    assertThat(describe(arrays.get("bfloat16 (3,)"))).isEqualTo("bfloat16 (3,) [0, 1, 2]");
    assertThat(describe(mx.load(folder.resolve("theirs.safetensors.index.json"))))
        .containsExactlyElementsIn(describe(arrays));
    Safetensors.save(mx, folder.resolve("ours.safetensors"), arrays, metadata);
    Safetensors.saveSharded(
        mx, folder.resolve("ours.safetensors.index.json"), arrays, metadata, 99);

    assertThat(python("safetensors_files.py", "check", folder))
        .isEqualTo(4 * TestedLine.DTYPES.size() + " arrays agree");
  }

  private String python(String script, String step, Path files)
      throws IOException, InterruptedException {
    Path errors = folder.resolve("errors");
    Process process =
        new ProcessBuilder(
                System.getProperty("typedmx.python", "python3"),
                "src/test/python/" + script,
                step,
                files.toString(),
                TestedLine.NAME)
            .redirectError(errors.toFile())
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.waitFor();
    assertWithMessage(Files.readString(errors)).that(status).isEqualTo(0);
    return output.strip();
  }
}
