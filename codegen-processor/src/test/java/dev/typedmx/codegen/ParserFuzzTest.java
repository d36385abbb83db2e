package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.typedmx.codegen.compiler.InputFiles;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.overrides.OverrideReader;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.spec.SpecReader;
import dev.typedmx.codegen.spec.TypeString;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Jazzer's targets for the processor's parsers. An ordinary build only replays their inputs,
 * without Jazzer, whose agent would stay in the JVM for every other test.
 */
final class ParserFuzzTest {
  private static final Path INPUTS =
      Path.of("src/test/resources/dev/typedmx/codegen/ParserFuzzTestInputs");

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
  void spec(byte[] file) throws IOException {
    if (SpecReader.read("spec.json", file, new Report()).isPresent()) {
      read(file, "{\"format\": 1}".getBytes(UTF_8));
    }
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void overrides(byte[] file) throws IOException {
    // Most changes are no JSON, and are not worth reading the spec for.
    if (new OverrideReader(new Report()).read("overrides.json", file)) {
      read(Generation.resource("spec.json").getBytes(UTF_8), file);
    }
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void typeString(byte[] data) {
    String text = new String(data, UTF_8);
    TypeString type = TypeString.parse(text);

    assertThat(type.text()).isEqualTo(text);
    assertThat(type.rest()).contains(type.defaultValue().orElse(""));
    assertThat(type.isInput() && !type.members().isEmpty()).isFalse();
    type.members().forEach(member -> assertThat(type.base()).contains("'" + member + "'"));
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void restructuredText(byte[] data) {
    RstDocument document = RstDocument.parse(new String(data, UTF_8));
    RstDocument edited =
        document.withoutNotices("old"::equals).withSummary(document.deprecation().orElse(document));
    String comment =
        document.toJavadoc(name -> Optional.of("String#length()"))
            + "\n"
            + edited.toFragment(name -> Optional.empty())
            + "\n"
            + RstDocument.escape(document.summary());

    // Nothing ends the comment, starts a tag of its own, or depends on the source's encoding.
    assertThat(comment.replace("{@link String#length() ", ""))
        .doesNotContainMatch("[^\\n -~]|\\*/|\\\\u|@");
  }

  /** There is an API, or else a message that says what to do. */
  private static void read(byte[] spec, byte[] overrides) throws IOException {
    Files.write(folder.resolve("spec.json"), spec);
    Files.write(folder.resolve("overrides.json"), overrides);
    ApiRequest request = new ApiRequest("spec.json", List.of("overrides.json"), "cafe", "Kitchen");
    Report report = new Report();

    Optional<Api> api = ApiReader.read(request, new InputFiles(folder, null), report);

    assertThat(api.isPresent()).isEqualTo(report.isClean());
    report.messages().forEach(message -> assertThat(message).contains(". Fix: "));
  }
}
