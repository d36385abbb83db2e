package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.RealFiles.FILES;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.RealFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Files that other people's tools wrote, which the repository does not hold. */
final class RealArraysTest extends FileTest {
  @TestFactory
  Stream<DynamicTest> eachGivesWhatPythonReads() throws IOException {
    if (!Files.isDirectory(FILES)) {
      // Surefire does not count a factory that is skipped.
      return Stream.of(DynamicTest.dynamicTest("each file", RealFiles::assumePresent));
    }
    JsonElement expected = JsonParser.parseString(Files.readString(FILES.resolve("expected.json")));
    return expected.getAsJsonObject().getAsJsonArray("files").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(entry -> entry.get("kind").getAsString().equals("arrays"))
        .map(entry -> DynamicTest.dynamicTest(entry.get("file").getAsString(), () -> check(entry)));
  }

  private void check(JsonObject entry) throws IOException {
    Path file = FILES.resolve(entry.get("file").getAsString());
    JsonArray expected = entry.getAsJsonObject("expect").getAsJsonArray("arrays");
    for (Map<String, NDArray> arrays : List.of(mx.load(file), load(Files.readAllBytes(file)))) {
      assertThat(arrays).hasSize(expected.size());
      for (int i = 0; i < expected.size(); i++) {
        JsonObject one = expected.get(i).getAsJsonObject();
        check(
            arrays.get(one.get("name").isJsonNull() ? "arr_" + i : one.get("name").getAsString()),
            one);
      }
    }
  }

  private static void check(NDArray array, JsonObject expected) {
    long[] shape =
        expected.getAsJsonArray("shape").asList().stream()
            .mapToLong(JsonElement::getAsLong)
            .toArray();
    double[] first =
        expected.getAsJsonArray("first").asList().stream()
            .mapToDouble(JsonElement::getAsDouble)
            .toArray();
    double sum = expected.get("sum").getAsDouble();
    double scale = Arrays.stream(first).map(Math::abs).filter(size -> size > 0).max().orElse(1);
    double[] values = array.toDoubleArray();

    assertThat(array.dtype().numpyName()).isEqualTo(expected.get("dtype").getAsString());
    assertThat(array.shape()).isEqualTo(Shape.of(shape));
    assertThat(Arrays.copyOf(values, first.length))
        .usingTolerance(1e-8 * scale)
        .containsExactly(first)
        .inOrder();
    assertThat(Arrays.stream(values).sum()).isWithin(1e-8 * Math.max(scale, Math.abs(sum))).of(sum);
  }
}
