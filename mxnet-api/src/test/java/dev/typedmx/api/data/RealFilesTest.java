package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.RealFiles.FILES;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.RealFiles;
import dev.typedmx.api.io.RecordFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that other people's tools wrote, which the repository does not hold. */
final class RealFilesTest extends ScopedTest {
  @BeforeEach
  void needsTheFiles() {
    RealFiles.assumePresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rec/complete_records.pr", "rec/digits20.rec", "rec/test_image_0.rec"})
  void recordsHaveTheirBytes(String name) throws Exception {
    JsonArray records = expected(name).getAsJsonArray("records");
    RecordFile file = RecordFile.open(FILES.resolve(name));

    assertThat(file.size()).isEqualTo(expected(name).get("count").getAsInt());
    for (int i = 0; i < records.size(); i++) {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(file.read(i));
      assertThat(HexFormat.of().formatHex(digest))
          .isEqualTo(records.get(i).getAsJsonObject().get("sha256").getAsString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rec/digits20", "rec/test_image_0"})
  void imagesHaveTheirKeysLabelsAndPixels(String stem) throws IOException {
    Path rec = FILES.resolve(stem + ".rec");
    Path idx = FILES.resolve(stem + ".idx");
    RecordFile file = RecordFile.open(rec, idx);
    Dataset<Pair> images = LineData.images(mx, rec, idx);
    JsonArray records = expected(stem + ".rec").getAsJsonArray("records");

    assertThat(IntStream.range(0, file.size()).mapToLong(file::key).toArray())
        .isEqualTo(new Gson().fromJson(expected(stem + ".idx").get("keys"), long[].class));
    for (int i = 0; i < records.size(); i++) {
      JsonObject record = records.get(i).getAsJsonObject();
      Pair item = images.get(mx, i);
      assertThat(file.readImage(i).id()).isEqualTo(record.get("id").getAsLong());
      assertThat(item.second().item()).isEqualTo(record.get("label").getAsDouble());
      assertThat(item.first().shape().toArray())
          .isEqualTo(new Gson().fromJson(record.get("image"), long[].class));
      assertThat(Arrays.stream(item.first().toLongArray()).sum())
          .isEqualTo(record.get("pixelSum").getAsLong());
    }
  }

  @Test
  void abaloneHasItsRowsAndSums() throws IOException {
    Path file = FILES.resolve("libsvm/abalone.train_0");

    assertTable("libsvm/abalone.train_0", mx.iterators().libSvm(file, Shape.of(9), 100).build());
    assertFails(IOException.class, mx.iterators().libSvm(file, Shape.of(8), 100)::build, "line 1");
  }

  @Test
  void digitsHaveTheirRowsAndSums() throws IOException {
    assertTable(
        "digits.csv",
        mx.iterators()
            .csv(FILES.resolve("digits.csv"), Shape.of(8, 8), 100)
            .labelColumn(-1)
            .build());
  }

  private static void assertTable(String name, DataLoader<Pair> batches) throws IOException {
    JsonObject table = expected(name);
    long rows = 0;
    double sum = 0;
    double labelSum = 0;
    for (Pair batch : batches) {
      rows += batch.first().shape().get(0);
      sum += Arrays.stream(batch.first().toDoubleArray()).sum();
      labelSum += Arrays.stream(batch.second().toDoubleArray()).sum();
    }

    assertThat(rows).isEqualTo(table.get("rows").getAsLong());
    assertThat(sum).isWithin(1e-6 * sum).of(table.get("sum").getAsDouble());
    assertThat(labelSum).isEqualTo(table.get("labelSum").getAsDouble());
    assertThat(Arrays.copyOf(batches.iterator().next().first().toFloatArray(), 8))
        .isEqualTo(new Gson().fromJson(table.get("first"), float[].class));
  }

  private static JsonObject expected(String name) throws IOException {
    JsonElement all = JsonParser.parseString(Files.readString(FILES.resolve("expected.json")));
    return all.getAsJsonObject().getAsJsonArray("files").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(entry -> entry.get("file").getAsString().equals(name))
        .findFirst()
        .orElseThrow()
        .getAsJsonObject("expect");
  }
}
