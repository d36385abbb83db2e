package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @TempDir Path folder;

  @Test
  void anotherLocaleWritesTheSameBytesSilentlyAndLeavesNothingElse() throws IOException {
    List<String> turkish =
        List.of("-Duser.language=tr", "-Duser.country=TR", "-Dfile.encoding=ISO-8859-9");

    Run run = Run.in(folder, turkish, "--output", "new/spec.json");

    assertThat(run).isEqualTo(new Run(0, "", ""));
    assertThat(Files.readString(folder.resolve("new/spec.json"))).isEqualTo(Run.plain().out());
    assertThat(folder.toFile().list()).asList().containsExactly("new");
    assertThat(folder.resolve("new").toFile().list()).asList().containsExactly("spec.json");
  }

  @Test
  void helpNamesTheOptions() {
    Run run = Run.of("--help");

    assertThat(run.exitCode()).isEqualTo(0);
    assertThat(run.out()).contains("--output=FILE");
    assertThat(run.out()).contains("--library=PATH");
  }

  @Test
  void versionGivesTheReleaseAndTheFormat() {
    assertThat(Run.of("--version").out()).matches("op-spec-dumper \\d\\S+ \\(spec format 1\\)\n");
  }

  @Test
  void anUnknownOptionIsAUsageError() {
    assertThat(Run.of("--outptu"))
        .isEqualTo(new Run(2, "", "op-spec-dumper: Unknown option: '--outptu' (see --help)\n"));
  }

  @Test
  void aStarterNeedsAPluginAndNeverReplacesAFile() throws IOException {
    Path edited = Files.writeString(folder.resolve("overrides.json"), "edited");

    assertThat(Run.of("--starter", "new.json").exitCode()).isEqualTo(2);
    assertThat(Run.of("--plugin", "a.so", "--starter", edited.toString()).err())
        .contains("overrides.json exists and is kept");
    assertThat(Files.readString(edited)).isEqualTo("edited");
  }

  @Test
  void aMissingPluginIsOneLine() {
    Run run = Run.of("--plugin", "absent.so");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).matches("op-spec-dumper: /.*absent.so: there is no such library\n");
  }

  @Test
  void aMissingLibraryIsOneLineThatSaysWhatToDo() {
    Run run = Run.of("--library", "absent.so");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err())
        .isEqualTo(
            "op-spec-dumper: absent.so is not a file; give --library the path of libmxnet.so\n");
  }

  @Test
  void aFileThatIsNoLibraryIsOneLineAndKeepsTheOldOutput() throws IOException {
    Files.writeString(folder.resolve("text.so"), "This is text, though its name says otherwise.");
    Path output = Files.writeString(folder.resolve("spec.json"), "old");

    Run run =
        Run.in(folder, List.of("-XX:-PrintWarnings"), "--library", "text.so", "-o", "spec.json");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).matches("op-spec-dumper: .*text\\.so.*\n");
    assertThat(Files.readString(output)).isEqualTo("old");
  }
}
