package dev.typedmx.api.typed;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.ArrayType;
import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.typed.Prediction.Real;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The types that {@code @GenerateModel} gives to outputs, against those of real predictions.
 *
 * <p>Inputs have axes that are numbers, and then axes that are names. It takes the stored exports,
 * the graphs of {@code -Dtypedmx.shared}, and with {@code -Dtypedmx.exports=DIR} any folder of
 * exports.
 */
final class OutputTypesTest {
  private static final Path FILES =
      Path.of(System.getProperty("typedmx.shared", "../../shared"), "cases", "files");

  @TempDir Path folder;

  @Test
  void smallExportsHaveTheirTypesOrUnknownOnes() throws IOException {
    Path exports = Files.createDirectory(folder.resolve("exports"));
    try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/exports.zip"));
        Stream<Path> files = Files.walk(zip.getPath("/"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, exports.resolve(file.getFileName().toString()));
      }
    }
    assertThat(check(predictions(exports)).exact()).isAtLeast(7);
  }

  @Test
  void soDoThoseOfAnyFolder() throws IOException {
    String exports = System.getProperty("typedmx.exports");
    assumeTrue(exports != null, "Set -Dtypedmx.exports to a folder of Python's exports");
    assertThat(check(predictions(Path.of(exports))).exact()).isGreaterThan(0);
  }

  @Test
  void otherPeoplesGraphsHaveTheTypesThatPythonPredicted() throws IOException {
    assumeTrue(Files.isDirectory(FILES), "No files in " + FILES + "; set -Dtypedmx.shared");
    List<Prediction> predictions = new ArrayList<>();
    JsonElement all = JsonParser.parseString(Files.readString(FILES.resolve("expected.json")));
    for (JsonElement element : all.getAsJsonObject().getAsJsonArray("files")) {
      JsonObject entry = element.getAsJsonObject();
      if (Set.of("graph", "model").contains(entry.get("kind").getAsString())) {
        JsonObject expect = entry.getAsJsonObject("expect");
        Map<String, Real> inputs = new LinkedHashMap<>();
        expect
            .getAsJsonObject("inputs")
            .asMap()
            .forEach((name, shape) -> inputs.put(name, new Real(DType.FLOAT32, shape(shape))));
        List<Real> outputs =
            expect.getAsJsonArray("outputs").asList().stream().map(OutputTypesTest::real).toList();
        predictions.add(
            new Prediction(FILES.resolve(entry.get("file").getAsString()), inputs, outputs));
      }
    }
    assertThat(check(predictions).exact()).isAtLeast(24);
  }

  private record Tally(int predictions, int outputs, int exact) {}

  /** Declares each prediction's inputs with no axis named, with the first, and with all. */
  private Tally check(List<Prediction> predictions) throws IOException {
    List<Declaration> declarations =
        predictions.stream()
            .flatMap(each -> Stream.of(0, 1, 99).map(named -> new Declaration(each, named)))
            .toList();
    Map<Integer, String> errors = Declaration.process(declarations, folder);
    List<String> wrong = new ArrayList<>();
    int outputs = 0;
    int exact = 0;
    for (int i = 0; i < declarations.size(); i++) {
      Declaration declaration = declarations.get(i);
      if (errors.containsKey(i)) {
        // A name stands for every size, which a graph may well refuse.
        if (declaration.named() == 0 || !errors.get(i).startsWith("[typedmx:refused-input]")) {
          wrong.add(declaration + ": " + errors.get(i));
        }
        continue;
      }
      List<ArrayType> types = declaration.outputTypes(folder, i);
      for (int place = 0; place < types.size(); place++) {
        Real real = declaration.prediction().outputs().get(place);
        try {
          types
              .get(place)
              .check("output " + place, real.dtype(), real.shape(), declaration.sizes());
        } catch (IllegalArgumentException e) {
          wrong.add(declaration + ": " + e.getMessage());
        }
        if (declaration.named() == 0) {
          outputs++;
          exact += types.get(place).equals(ArrayType.of(real.dtype(), real.shape())) ? 1 : 0;
        }
      }
    }
    Tally tally = new Tally(predictions.size(), outputs, exact);
    System.out.println(tally);
    assertWithMessage("%s", String.join("\n", wrong)).that(wrong.size()).isEqualTo(0);
    return tally;
  }

  /** What Python gave each export of a folder, and got. A {@code Model} gives the same. */
  private static List<Prediction> predictions(Path exports) throws IOException {
    List<Prediction> predictions = new ArrayList<>();
    try (Stream<Path> files = Files.list(exports)) {
      for (Path file : files.filter(f -> f.toString().endsWith("-in.npz")).sorted().toList()) {
        String stem = file.toString().replaceFirst("-in\\.npz$", "");
        Map<String, Real> inputs = types(file);
        List<Real> outputs = List.copyOf(types(Path.of(stem + "-out.npz")).values());
        if (!inputs.isEmpty() && !outputs.isEmpty()) {
          predictions.add(new Prediction(Path.of(stem + "-symbol.json"), inputs, outputs));
        }
      }
    }
    return predictions;
  }

  /** None if this line lacks a dtype of the file. */
  private static Map<String, Real> types(Path arrays) {
    Map<String, Real> types = new LinkedHashMap<>();
    try (MX mx = MX.open()) {
      mx.load(arrays).forEach((name, array) -> types.put(name, Real.of(array)));
    } catch (IOException e) {
      return Map.of();
    }
    return types;
  }

  private static Real real(JsonElement output) {
    String dtype = output.getAsJsonObject().get("dtype").getAsString();
    return new Real(
        DType.valueOf(dtype.toUpperCase(Locale.ROOT)),
        shape(output.getAsJsonObject().get("shape")));
  }

  private static Shape shape(JsonElement extents) {
    return Shape.of(
        extents.getAsJsonArray().asList().stream().mapToLong(JsonElement::getAsLong).toArray());
  }
}
