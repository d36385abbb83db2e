package dev.typedmx.internal.load;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.spi.NativeBundle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleCacheTest {
  private static final String INDEX_OF_ABC =
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad 3 ";
  private static final Map<String, String> ABC =
      Map.of("index.txt", INDEX_OF_ABC + "a", "a", "abc");
  private static final Map<String, String> INDEX_ALONE = Map.of("index.txt", INDEX_OF_ABC + "a");

  @TempDir Path dir;

  @Test
  void aCutCopyIsWrittenAgainWithoutItsSignalHandlersOrDestructors() throws IOException {
    Path original = TestBundle.file("libmxnet.so");
    Path library = new BundleCache(List.of(dir), List.of()).unpack(new TestBundle());
    Path whole = library.resolveSibling("libgfortran.so.5");
    Files.setLastModifiedTime(whole, FileTime.fromMillis(0));
    try (FileChannel file = FileChannel.open(library, WRITE)) {
      file.truncate(1 << 20);
    }

    assertThat(new BundleCache(List.of(dir), List.of()).unpack(new TestBundle()))
        .isEqualTo(library);

    assertThat(Files.size(library)).isEqualTo(Files.size(original));
    assertThat(Files.getLastModifiedTime(whole).toMillis()).isEqualTo(0);
    assertThat(ElfFile.read(original).mayImport("signal")).isTrue();
    assertThat(ElfFile.read(library).mayImport("signal")).isFalse();
    assertThat(ElfFile.read(library).mayImport("__cxa_atexit")).isFalse();
  }

  @Test
  void aCopyAlteredWithItsSizeAndTimeKeptIsWrittenAgain() throws IOException {
    Path file = unpack(ABC).resolveSibling("a");
    FileTime modified = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, "abd"), modified);

    unpack(ABC);

    assertThat(Files.readString(file)).isEqualTo("abc");
  }

  @Test
  void aCopyWhoseChecksumNoteIsLostOrGarbledOrThatOthersCanWriteIsWrittenAgain()
      throws IOException {
    Path file = unpack(ABC).resolveSibling("a");
    Path seal = new ChecksumNote(file).path();
    List<Callable<?>> harms =
        List.of(
            () -> Files.deleteIfExists(seal),
            () -> Files.write(seal, new byte[] {-1, -2}),
            () -> Files.writeString(seal, "1\n"),
            () ->
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-rw-")));
    for (Callable<?> harm : harms) {
      assertDoesNotThrow(harm::call);
      // A bundle that lacks the file shows that it was asked for.
      assertThat(failure(INDEX_ALONE)).contains("a is missing");
      unpack(ABC);
      unpack(INDEX_ALONE);
    }
  }

  @Test
  void aCopyWithOnlyANewStatusIsKept() throws IOException {
    Path library = unpack(ABC);
    Files.setLastModifiedTime(library.resolveSibling("a"), FileTime.fromMillis(0));

    assertThat(unpack(INDEX_ALONE)).isEqualTo(library);
  }

  @Test
  void anUnfitFolderGivesWayToTheNext() throws IOException {
    Path open = Files.createDirectory(dir.resolve("open"));
    CacheFolderTest.chmod(open, "777");
    Path file = Files.createFile(dir.resolve("file"));
    Path good = dir.toRealPath().resolve("good");

    Path library =
        new BundleCache(List.of(open, file, good), List.of())
            .unpack(new TextBundle("2.0", "test", ABC));

    assertThat(library.getParent().getParent()).isEqualTo(good);
  }

  @Test
  void aCacheThatOthersCanWriteToGetsAPrivateFolder() throws IOException {
    CacheFolderTest.chmod(dir, "777");

    Path library =
        new BundleCache(List.of(dir), List.of(dir)).unpack(new TextBundle("2.0", "test", ABC));

    Path file = library.resolveSibling("a");
    assertThat(Files.readString(file)).isEqualTo("abc");
    assertThat(file.toRealPath().getParent().getParent())
        .isEqualTo(dir.toRealPath().resolve("typedmx-" + CacheFolder.user()));
  }

  @Test
  void partsThatWereLeftAreRemovedButNotThoseOfAnUnpackingUnderWay() throws IOException {
    Path folder = unpack(ABC).getParent();
    Path older = Files.createDirectory(dir.resolve("mxnet-older"));
    Path busy = Files.createDirectory(dir.resolve("mxnet-busy"));
    List<Path> parts = new ArrayList<>();
    for (Path place : List.of(folder, older, busy)) {
      parts.add(Files.createFile(place.resolve("a.part")));
      parts.add(Files.createFile(place.resolve("seal123.part")));
    }

    try (FileChannel lock = FileChannel.open(Files.createFile(busy.resolve(".lock")), WRITE)) {
      lock.lock();
      unpack(INDEX_ALONE);
    }
    assertThat(parts.stream().filter(Files::exists).toList()).isEqualTo(parts.subList(4, 6));
    unpack(INDEX_ALONE);
    assertThat(parts.stream().filter(Files::exists).toList()).isEmpty();
  }

  @Test
  void anUnpackedBundleIsNotReadAgain() {
    Path first = unpack(ABC);

    assertThat(unpack(INDEX_ALONE)).isEqualTo(first);
  }

  @Test
  void otherContentGetsAnotherFolder() {
    assertThat(unpack(Map.of("index.txt", INDEX_OF_ABC + "a", "a", "abc")))
        .isNotEqualTo(unpack(Map.of("index.txt", INDEX_OF_ABC + "b", "b", "abc")));
  }

  @Test
  void anAlteredResourceIsRefusedAndNotKept() throws IOException {
    assertThat(failure(Map.of("index.txt", INDEX_OF_ABC + "a", "a", "abd")))
        .contains("a is missing or altered in mxnet-native-2.0-test");
    try (Stream<Path> files = Files.walk(dir)) {
      assertThat(files.filter(Files::isRegularFile).map(f -> f.getFileName().toString()).toList())
          .containsExactly(".lock");
    }
  }

  @Test
  void aMissingIndexOrOneThatLeavesItsFolderIsRefused() {
    assertThat(failure(Map.of())).contains("index.txt is missing or altered");
    assertThat(failure(Map.of("index.txt", INDEX_OF_ABC + "../a", "../a", "abc")))
        .contains("index.txt is missing or altered");
  }

  private Path unpack(Map<String, String> files) {
    return new BundleCache(List.of(dir), List.of()).unpack(new TextBundle("2.0", "test", files));
  }

  private String failure(Map<String, String> files) {
    return assertThrows(UnsatisfiedLinkError.class, () -> unpack(files)).getMessage();
  }

  private record TextBundle(String line, String platform, Map<String, String> files)
      implements NativeBundle {
    @Override
    public InputStream open(String name) {
      return files.containsKey(name)
          ? new ByteArrayInputStream(files.get(name).getBytes(UTF_8))
          : null;
    }
  }
}
