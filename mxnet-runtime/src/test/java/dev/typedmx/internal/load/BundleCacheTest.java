package dev.typedmx.internal.load;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.spi.NativeBundle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleCacheTest {
  private static final String INDEX_OF_ABC =
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad 3 ";

  @TempDir Path dir;

  @Test
  void aCutCopyIsWrittenAgainWithoutItsImportOfSignal() throws IOException {
    Path original = TestBundle.file("libmxnet.so");
    Path library = new BundleCache(dir).unpack(new TestBundle());
    Path whole = library.resolveSibling("libgfortran.so.5");
    Files.setLastModifiedTime(whole, FileTime.fromMillis(0));
    try (FileChannel file = FileChannel.open(library, WRITE)) {
      file.truncate(1 << 20);
    }

    assertThat(new BundleCache(dir).unpack(new TestBundle())).isEqualTo(library);

    assertThat(Files.size(library)).isEqualTo(Files.size(original));
    assertThat(Files.getLastModifiedTime(whole).toMillis()).isEqualTo(0);
    assertThat(ElfFile.read(original).mayImport("signal")).isTrue();
    assertThat(ElfFile.read(library).mayImport("signal")).isFalse();
  }

  @Test
  void anUnpackedBundleIsNotReadAgain() {
    Path first = unpack(Map.of("index.txt", INDEX_OF_ABC + "a", "a", "abc"));

    assertThat(unpack(Map.of("index.txt", INDEX_OF_ABC + "a"))).isEqualTo(first);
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
    return new BundleCache(dir).unpack(new TextBundle("2.0", "test", files));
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
