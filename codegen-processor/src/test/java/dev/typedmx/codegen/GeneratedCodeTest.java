package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.codegen.checker.ShapedProcessor;
import dev.typedmx.codegen.symbol.ModelProcessor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedCodeTest {

  private static final String[] CALLS = {
    "NDArray b = k.blend(a, Shape.of(2), o -> o.ice(a).speed(BlendOptions.Speed.VERY_FAST).pulses(1, 2).lidNone().dtype(DType.INT32).out(a));",
    "b = k.bar().shake(b, Shape.of(2), (BlendOptions o) -> o.sugar(0.5));",
    "b = k.peel(b).orangeRind();",
    "List<NDArray> parts = k.sliceUp(k.pile(List.of(a, b)), 3);",
    "k.seasonLightly(k.season(parts, parts, o -> o.pinch(2)), parts);",
  };

  @TempDir Path folder;

  @Test
  void compilesWithoutWarningAndReadsNaturally() {
    assertThat(Generation.kitchen(folder).compile(CALLS)).succeededWithoutWarnings();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Kitchen.java",
        "BlendOptions.java",
        "PeelResult.java",
        "KitchenOperators.java",
        "Kitchen-coverage.tsv"
      })
  void matchesItsGoldenFile(String name) throws IOException {
    Generation.assertGolden(name, Generation.generated(Generation.kitchen(folder).compile()));
  }

  @Test
  void eclipsesCompilerGivesTheSameSources(@TempDir Path output) throws IOException {
    Generation kitchen = Generation.kitchen(folder);

    assertThat(kitchen.compileWithEclipse(output, CALLS)).isEmpty();

    Map<String, String> fromJavac = Generation.generated(kitchen.compile());
    assertThat(fromJavac).containsKey("Kitchen.java");
    for (Map.Entry<String, String> file : fromJavac.entrySet()) {
      assertThat(Files.readString(output.resolve("cafe").resolve(file.getKey())))
          .isEqualTo(file.getValue());
    }
  }

  @Test
  void eclipsesCompilerShowsProblemsToo(@TempDir Path output) throws IOException {
    List<String> errors =
        Generation.kitchen(folder).lists("absent.json").compileWithEclipse(output);

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).startsWith("[typedmx:missing-overrides] absent.json");
  }

  @Test
  void aBomAndCrlfChangeNothing(@TempDir Path other) throws IOException {
    UnaryOperator<String> windows =
        name -> "\uFEFF" + Generation.resource(name).replace("\n", "\r\n");
    Generation saved =
        new Generation(other)
            .spec(windows.apply("spec.json"))
            .overrides(windows.apply("overrides.json"));

    assertThat(Generation.generated(saved.compile()))
        .isEqualTo(Generation.generated(Generation.kitchen(folder).compile()));
  }

  @Test
  void aTurkishLocaleAndAReorderedSpecChangeNothing(@TempDir Path other) throws IOException {
    Map<String, String> plain = Generation.generated(Generation.kitchen(folder).compile());
    JsonObject spec =
        reversed(JsonParser.parseString(Generation.resource("spec.json"))).getAsJsonObject();
    Collections.reverse(spec.getAsJsonArray("operators").asList());
    Collections.reverse(
        spec.getAsJsonArray("operators")
            .asList()
            .get(5)
            .getAsJsonObject()
            .getAsJsonArray("aliases")
            .asList());
    Generation reordered =
        new Generation(other)
            .spec(spec.toString())
            .overrides(Generation.resource("overrides.json"));

    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      assertThat(Generation.generated(reordered.compile())).isEqualTo(plain);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void onlyTheNameThatIsCalledDeprecatedIsDeprecated() {
    Generation generation =
        new Generation(folder)
            .spec(
                Generation.specOf(
                    """
                    {"name": "OldWhisk", "aliases": ["whisk"], "arguments": [],
                     "description": "Whisks.\\n\\n.. note:: ``OldWhisk`` is deprecated. Use ``whisk`` instead."}
                    """));

    assertThat(generation.compile("k.whisk();")).succeededWithoutWarnings();
    assertThat(generation.compile("k.oldWhisk();")).hadWarningContaining("deprecated");
  }

  @Test
  void bothProcessorsDeclareThemselvesIncrementalToGradle() throws IOException {
    try (InputStream in =
        ApiProcessor.class.getResourceAsStream(
            "/META-INF/gradle/incremental.annotation.processors")) {
      assertThat(new String(in.readAllBytes(), UTF_8).lines().toList())
          .containsExactly(
              ApiProcessor.class.getName() + ",isolating",
              ModelProcessor.class.getName() + ",isolating",
              ShapedProcessor.class.getName() + ",isolating");
    }
  }

  /** The same JSON with the fields of every object in the opposite order. */
  private static JsonElement reversed(JsonElement json) {
    if (json instanceof JsonArray array) {
      array.asList().replaceAll(GeneratedCodeTest::reversed);
    } else if (json instanceof JsonObject object) {
      List<String> keys = new ArrayList<>(object.keySet());
      Collections.reverse(keys);
      keys.forEach(key -> object.add(key, reversed(object.remove(key))));
    }
    return json;
  }
}
