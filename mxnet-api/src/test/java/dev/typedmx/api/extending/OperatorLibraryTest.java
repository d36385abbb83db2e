package dev.typedmx.api.extending;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.extending.PluginProject.RESOURCES;
import static dev.typedmx.api.extending.PluginProject.SOURCES;
import static dev.typedmx.api.extending.PluginProject.WHEEL;
import static dev.typedmx.api.extending.PluginProject.variant;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.api.OnlyOn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds operators.cc into good and bad libraries, and judges what OperatorUser makes of them. */
class OperatorLibraryTest {
  private static final int ELF_MACHINE = 18;
  private static final byte AARCH64 = (byte) 183;

  @TempDir static Path folder;
  private static PluginProject project;
  private static Transcript steps;

  @BeforeAll
  static void buildAndRun() throws Exception {
    project = new PluginProject(folder);
    project.compile("-std=c++11", SOURCES + "/operators.cc", WHEEL + "/src/lib_api.cc");
    for (String name :
        List.of(
            "good", "many", "relu", "flatten", "scale", "gradient", "incomplete", "unwilling")) {
      project.link(name, variant(name), "operators.o", "lib_api.o");
    }
    project.link("bystander", "");
    project.link("foreign", "int answer() { return 42; }");
    project.link("old", "extern \"C\" int _opVersion() { return 7; }");
    project.link("unlinked", "int lost(); extern \"C\" int _opVersion() { return lost(); }");
    project.link("mxnet", "extern \"C\" void _opVersion() {} extern \"C\" void MXLoadLib() {}");
    byte[] good = Files.readAllBytes(folder.resolve("libgood.so"));
    Files.write(folder.resolve("libcopy.so"), good);
    Files.write(folder.resolve("libcut.so"), Arrays.copyOf(good, good.length / 3));
    good[ELF_MACHINE] = AARCH64;
    Files.write(folder.resolve("libarm.so"), good);
    Files.copy(SOURCES.resolve("operators.cc"), folder.resolve("libtext.so"));
    Files.createDirectory(folder.resolve("libfolder.so"));

    project.dump("--plugin=libgood.so", "--starter=starter.json");
    Files.copy(RESOURCES.resolve("overrides.json"), folder.resolve("overrides.json"));
    project.generate("OperatorUser");
    steps = project.run("OperatorUser", Map.of());
  }

  @Test
  void theSpecHasOnlyWhatTheLibraryAdds() throws IOException {
    JsonObject spec = JsonParser.parseString(project.read("spec.json")).getAsJsonObject();

    assertThat(
            spec.getAsJsonArray("operators").asList().stream()
                .map(operator -> operator.getAsJsonObject().get("name").getAsString()))
        .containsExactly("_backward_scale", "scale", "single", "sum_and_difference", "tick");
    for (String other :
        List.of("datasets", "batchifyFunctions", "dataIterators", "legacyFunctions")) {
      assertThat(spec.getAsJsonArray(other)).isEmpty();
    }
  }

  @Test
  void theStartingOverridesHaveTheProbedCountsAndCompileAsTheyAre() throws IOException {
    project.generate("StarterUser");

    assertThat(project.read("user/Started-coverage.tsv")).contains("_backward_scale\t\tA gradient");
  }

  @Test
  void aFacadeSaysHowToLoadItsLibraryAndWorksOnceThatIsDone() {
    steps.assertThat("not loaded").containsMatch("MXNetException: .*scale.*MX\\.loadLibrary");
    steps.assertThat("load good").isEqualTo("loaded");
    steps.assertThat("scale").isEqualTo("[3. 6.]");
  }

  @Test
  void declaredArgumentsResultsAndGuardsWork() {
    steps.assertThat("option").isEqualTo("[-0.5 -1. ]");
    steps.assertThat("record").isEqualTo("[-4. 3.]");
    steps.assertThat("guard").containsMatch("IllegalArgumentException: .*a.shape == b.shape");
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
  void anOperatorCanBeTraced() throws Exception {
    project.generate("OperatorTracer");

    project.run("OperatorTracer", Map.of()).assertThat("traced").isEqualTo("[[4. 8.]]");
  }

  @Test
  void aSpecAndOverridesFromAnEarlierVersionGiveAWorkingFacade(@TempDir Path other)
      throws Exception {
    for (String file : List.of("spec.json", "overrides.json")) {
      Files.copy(RESOURCES.resolveSibling("stored/plugin").resolve(file), other.resolve(file));
    }
    PluginProject earlier = new PluginProject(other);
    earlier.generate("StoredUser");

    Transcript kept = earlier.run("StoredUser", Map.of(), folder.resolve("libgood.so").toString());

    kept.assertThat("option").isEqualTo("[-3. -6.]");
    kept.assertThat("record").isEqualTo("[-4. 3.]");
    kept.assertThat("guard").containsMatch("IllegalArgumentException: .*a.shape == b.shape");
  }

  @Test
  void aRecordWithMorePartsThanOutputsIsExplained() {
    steps
        .assertThat("wide record")
        .containsMatch("IllegalArgumentException: .*single a record of 2 parts.* outputs is 1");
  }

  @Test
  void gradientsAddUpThoughAKernelOnlyOverwrites() {
    steps.assertThat("added gradient").isEqualTo("[6. 6.]");
  }

  @Test
  void realsArriveExactly() {
    steps.assertThat("inexact").isEqualTo("[]");
  }

  @Test
  void anInputThatTheOperatorOverwritesIsKnownUnderItsDeclaredName() {
    steps.assertThat("tick").isEqualTo("[7.] [8.]");
    steps.assertThat("tick read-only").contains("writes into counter, which is read-only");
  }

  @Test
  void loadingALibraryOrItsCopyAgainDoesNothing() {
    steps.assertThat("load again").isEqualTo("loaded");
    steps.assertThat("load copy").isEqualTo("loaded");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          absent     | libabsent.so: there is no such library
          folder     | libfolder.so is not a file
          text       | libtext.so is not a Linux shared library
          cut        | libcut.so is cut short
          arm        | libarm.so is built for aarch64
          foreign    | libforeign.so is no MXNet operator library
          old        | version 7 of lib_api.h, and MXNet .* takes version 11
          unlinked   | libunlinked.so .*lost.*Link it with all that it uses
          mxnet      | is libmxnet itself
          relu       | would replace the operator relu of MXNet
          flatten    | would replace the operator flatten of MXNet
          scale      | would replace the operator scale of .*libgood.so
          gradient   | registers the operator _backward_Convolution2 twice
          incomplete | shapeless .* Add setInferShape
          unwilling  | (?s)failed to initialize.*not today
          in a zip   | Copy it to an ordinary file
          rebuilt    | has changed since this process opened it
          """)
  void aBadLibraryIsRefusedWithItsReason(String name, String reason) {
    steps.assertThat("load " + name).containsMatch("^(IO|NoSuchFile)Exception: .*" + reason);
  }

  @Test
  void aRefusedLibraryChangesNothing() {
    steps.assertThat("relu").isEqualTo("[0. 5.]");
    steps.assertThat("bystander").contains("has no operator named bystander");
  }

  @Test
  void anOperatorsFailureIsAnException() {
    steps
        .assertThat("kernel")
        .containsMatch("MXNetException: scale\\(float32.*scale takes float64");
    steps.assertThat("arity").containsMatch("MXNetException: .*expects 1 inputs, but got 2");
  }

  @Test
  void anErrorLeavesOutTheMessagesOfEarlierOnes() {
    steps.assertThat("first").containsMatch("'tick': \\S*operators.cc\\[\\d+]: too salty$");
    steps.assertThat("second").containsMatch("'sum_and_difference': \\S* too sweet$");
    steps.assertThat("silent").containsMatch("may be an earlier call's: \\S* too sweet$");
  }

  @Test
  void aLibraryLoadsWhileOtherThreadsCallOperators() {
    steps.assertThat("busy").isEqualTo("true");
    steps.assertThat("many").isEqualTo("[[8.]]");
  }
}
