package dev.typedmx.internal.load;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
  private static final int STRANGER = 54321;

  @TempDir Path dir;

  @Test
  void aFolderBelowOneThatAnyoneCanWriteToIsRefusedAndNotMade() throws IOException {
    chmod(dir, "777");

    assertThat(refusal(dir.resolve("a/b")))
        .contains("other users can write to " + dir.toRealPath());
    assertThat(Files.exists(dir.resolve("a"))).isFalse();
  }

  @Test
  void aLinkIsJudgedByWhereItLeads() throws IOException {
    Path open = Files.createDirectory(dir.resolve("open"));
    Path link =
        Files.createSymbolicLink(dir.resolve("link"), Files.createDirectory(open.resolve("a")));
    chmod(open, "777");

    assertThat(refusal(link)).contains("other users can write to " + open.toRealPath());
  }

  @Test
  void theStickyBitSufficesForAnAncestorButNotForTheFolderItself() throws IOException {
    chmod(dir, "1777");

    assertThat(CacheFolder.prepare(dir.resolve("a"))).isEqualTo(dir.toRealPath().resolve("a"));
    assertThat(refusal(dir)).contains("other users can write to");
  }

  @Test
  void aFolderThatAnotherUserOwnsIsRefused() throws IOException {
    assumeTrue(CacheFolder.user() == 0, "Only root can give a folder away");
    Files.setAttribute(dir, "unix:uid", STRANGER);

    assertThat(refusal(dir.resolve("a"))).contains("belongs to another user (" + STRANGER + ")");
  }

  @Test
  void aLinkThatAnotherUserMadeIsNotFollowed() throws IOException {
    assumeTrue(CacheFolder.user() == 0, "Only root can give a link away");
    Path link =
        Files.createSymbolicLink(dir.resolve("link"), Files.createDirectory(dir.resolve("ours")));
    Files.setAttribute(link, "unix:uid", STRANGER, LinkOption.NOFOLLOW_LINKS);

    assertThat(refusal(link.resolve("a"))).contains(link + " belongs to another user");
  }

  @Test
  void aFolderThatASharedGroupCanWriteToIsRefused() throws IOException {
    assumeTrue(CacheFolder.user() == 0, "Only root can give a folder away");
    chmod(dir, "775");
    CacheFolder.prepare(dir);
    Files.setAttribute(dir, "unix:gid", STRANGER);

    assertThat(refusal(dir)).contains("other users can write to");
  }

  private static String refusal(Path folder) {
    return assertThrows(CacheFolder.UnfitException.class, () -> CacheFolder.prepare(folder))
        .getMessage();
  }

  static void chmod(Path path, String octal) throws IOException {
    Files.setAttribute(path, "unix:mode", Integer.parseInt(octal, 8));
  }
}
