package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpecFileTest {
  private static final byte[] NEW = "new".getBytes(UTF_8);

  @TempDir Path folder;

  @Test
  void aFileWithTheSameBytesIsLeftUntouched() throws IOException {
    Path file = Files.write(folder.resolve("spec.json"), NEW);
    Files.setLastModifiedTime(file, FileTime.fromMillis(1000));

    SpecFile.write(file, NEW);

    assertThat(Files.getLastModifiedTime(file)).isEqualTo(FileTime.fromMillis(1000));
  }

  @Test
  void aChangedFileIsReplacedWholeRatherThanOverwritten() throws IOException {
    Path file = Files.writeString(folder.resolve("spec.json"), "old");
    Path reader = Files.createLink(folder.resolve("reader"), file);

    SpecFile.write(file, NEW);

    assertThat(Files.readString(file)).isEqualTo("new");
    assertThat(Files.readString(reader)).isEqualTo("old");
  }

  @Test
  void aSymbolicLinkIsFollowed() throws IOException {
    Path file = Files.writeString(folder.resolve("spec.json"), "old");

    SpecFile.write(Files.createSymbolicLink(folder.resolve("link"), file), NEW);

    assertThat(Files.readString(file)).isEqualTo("new");
  }

  @Test
  void aFolderIsRefused() {
    IOException e = assertThrows(IOException.class, () -> SpecFile.write(folder, NEW));

    assertThat(e).hasMessageThat().endsWith("it is a folder; give --output the name of a file");
  }

  @Test
  void aFileWhereAFolderShouldBeIsNamed() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    IOException e = assertThrows(IOException.class, () -> SpecFile.write(file.resolve("a"), NEW));

    assertThat(e).hasMessageThat().endsWith(file + " is not a folder");
  }
}
