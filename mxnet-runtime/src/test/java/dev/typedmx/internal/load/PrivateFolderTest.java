package dev.typedmx.internal.load;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.internal.load.CacheFolderTest.chmod;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFolderTest {
  @TempDir Path shared;
  private Path usual;

  @BeforeEach
  void openToAll() throws IOException {
    chmod(shared, "777");
    usual = shared.toRealPath().resolve("typedmx-" + CacheFolder.user());
  }

  @Test
  void itIsClosedToOthersAndFoundAgain() throws IOException {
    assertThat(PrivateFolder.inside(shared).toRealPath()).isEqualTo(usual);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(usual)))
        .isEqualTo("rwx------");
    assertThat(PrivateFolder.inside(shared).toRealPath()).isEqualTo(usual);
  }

  @Test
  void itsPathStaysWithItWhenAnotherFolderTakesItsName() throws IOException {
    Path folder = PrivateFolder.inside(shared);
    Files.writeString(folder.resolve("library"), "ours");

    Files.move(usual, shared.resolve("aside"));
    Files.writeString(Files.createDirectory(usual).resolve("library"), "theirs");

    assertThat(Files.readString(folder.resolve("library"))).isEqualTo("ours");
  }

  @Test
  void aLinkOfThatNameIsPassedOver() throws IOException {
    Files.createSymbolicLink(usual, Files.createDirectory(shared.resolve("elsewhere")));
    assertAnotherIsMadeOnce();
  }

  @Test
  void aFileOfThatNameIsPassedOver() throws IOException {
    Files.createFile(usual);
    assertAnotherIsMadeOnce();
  }

  @Test
  void aFolderOfThatNameThatOthersCanWriteToIsPassedOver() throws IOException {
    chmod(Files.createDirectory(usual), "1777");
    assertAnotherIsMadeOnce();
  }

  @Test
  void anotherUsersFoldersArePassedOver() throws IOException {
    assumeTrue(CacheFolder.user() == 0, "Only root can give a folder away");
    for (Path taken : new Path[] {usual, Path.of(usual + "-0")}) {
      Files.setAttribute(Files.createDirectory(taken), "unix:uid", 54321);
    }
    assertAnotherIsMadeOnce();
  }

  private void assertAnotherIsMadeOnce() throws IOException {
    Path folder = PrivateFolder.inside(shared).toRealPath();

    assertThat(folder.toString()).startsWith(usual + "-");
    assertThat(Files.getAttribute(folder, "unix:uid")).isEqualTo(CacheFolder.user());
    assertThat(PrivateFolder.inside(shared).toRealPath()).isEqualTo(folder);
  }
}
