package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.io.RecordFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Jazzer's targets for the readers of data and models. An ordinary build only replays their inputs,
 * without Jazzer, whose agent would stay in the JVM for every other test.
 */
final class FileFuzzTest {
  private static final Path INPUTS =
      Path.of("src/test/resources/dev/typedmx/api/files/FileFuzzTestInputs");

  @TempDir static Path folder;

  @TestFactory
  Stream<DynamicTest> knownInputsAreReadOrRefused() {
    return Stream.of(INPUTS.toFile().listFiles())
        .flatMap(target -> Stream.of(target.listFiles()))
        .sorted()
        .map(
            input ->
                DynamicTest.dynamicTest(
                    input.getParentFile().getName() + "/" + input.getName(), () -> replay(input)));
  }

  private void replay(File input) throws Exception {
    getClass()
        .getDeclaredMethod(input.getParentFile().getName(), byte[].class)
        .invoke(this, Files.readAllBytes(input.toPath()));
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void params(byte[] afterTheMark) throws IOException {
    arrays(new Bytes().longs(0x112, 0).raw(afterTheMark).get());
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void npy(byte[] file) throws IOException {
    arrays(file);
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void npz(byte[] file) throws IOException {
    arrays(file);
  }

  /** A header, a bar and the elements. The header's length is put before them here. */
  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void safetensors(byte[] data) throws IOException {
    String[] parts = (new String(data, ISO_8859_1) + "|").split("\\|", -1);
    arrays(new Bytes().longs(parts[0].length()).text(parts[0] + parts[1]).get());
  }

  /** Names and contents between bars, zipped here, since few changes to a zip get past its CRCs. */
  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void npzMembers(byte[] data) throws IOException {
    String[] parts = new String(data, ISO_8859_1).split("\\|\\|", -1);
    Map<String, byte[]> members = new LinkedHashMap<>();
    for (int i = 0; i + 1 < parts.length; i += 2) {
      members.put(parts[i] + ".npy", parts[i + 1].getBytes(ISO_8859_1));
    }
    arrays(
        Bytes.zip(
            0,
            members.entrySet().stream()
                .flatMap(m -> Stream.of(m.getKey(), m.getValue()))
                .toArray()));
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void records(byte[] file) throws IOException {
    Path rec = Files.write(folder.resolve("any.rec"), file);
    RecordFile records;
    try {
      records = RecordFile.open(rec);
    } catch (IOException refused) {
      assertThat(refused).hasMessageThat().startsWith(rec + ", offset ");
      return;
    }
    for (int i = 0; i < records.size(); i++) {
      byte[] record = records.read(i);
      try {
        assertThat(records.readImage(i).image().length).isLessThan(record.length);
      } catch (IOException refused) {
        assertThat(refused).hasMessageThat().contains("not a header, labels and an image");
      }
    }
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void index(byte[] file) throws IOException {
    Path rec = folder.resolve("three.rec");
    if (!Files.exists(rec)) {
      Files.write(rec, new Bytes().longs(0xCED7230AL, 0xCED7230AL, 0xCED7230AL).get());
    }
    Path idx = Files.write(folder.resolve("three.idx"), file);
    try {
      RecordFile records = RecordFile.open(rec, idx);
      for (int i = 0; i < records.size(); i++) {
        assertThat(records.positionOf(records.key(i))).isEqualTo(i);
      }
    } catch (IOException refused) {
      assertThat(refused).hasMessageThat().startsWith(idx.toString());
    }
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void symbol(byte[] file) {
    byte[] weights = Bytes.params(1).ints(2, 1, 1, 1, 0, 0, 0).names("arg:w").get();
    try (MX mx = MX.open()) {
      Model model = mx.loadModel(new ByteArrayInputStream(file), new ByteArrayInputStream(weights));
      assertThat(model.outputNames()).isNotEmpty();
    } catch (IOException refused) {
      assertThat(refused).hasMessageThat().startsWith("Cannot load the ");
    }
  }

  /** A file is refused and leaves nothing open, or else its arrays survive being saved. */
  private static void arrays(byte[] file) throws IOException {
    try (MX mx = MX.open()) {
      long handles = MX.liveHandles();
      Map<String, NDArray> arrays;
      try {
        arrays = mx.load(new ByteArrayInputStream(file));
      } catch (IOException refused) {
        assertThat(refused).hasMessageThat().startsWith("Cannot load the stream: ");
        assertThat(MX.liveHandles()).isAtMost(handles);
        return;
      }
      for (NDArray array : arrays.values()) {
        // A sparse array may stand for more than a test can compare.
        if (LongStream.of(array.shape().toArray()).allMatch(extent -> extent < 1000)
            && array.shape().size() < 10_000) {
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          mx.save(out, Map.of("a", array));
          NDArray again = mx.load(new ByteArrayInputStream(out.toByteArray())).get("a");
          assertThat(again.shape()).isEqualTo(array.shape());
          assertThat(again.toRawBytes()).isEqualTo(array.toRawBytes());
        }
      }
    }
  }
}
