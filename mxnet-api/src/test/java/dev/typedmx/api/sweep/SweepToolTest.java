package dev.typedmx.api.sweep;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.api.conformance.TypedRoutes;
import dev.typedmx.api.sweep.Outcome.Kind;
import dev.typedmx.codegen.model.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnlyOn(line = "2.0", because = "It tests the sweep, which is the same for both lines")
class SweepToolTest {
  private static final String DIVIDE =
      """
      {"op":"elemwise_div","mistake":"divisor","inputs":[{"dtype":"int32","shape":[1],"data":[6]},\
      {"dtype":"int32","shape":[1],"data":[%d]}]}""";
  private static final String ENDLESS =
      """
      {"op":"_sample_gamma","mistake":"negative","inputs":[{"dtype":"float32","shape":[1],\
      "data":[-1]},{"dtype":"float32","shape":[1],"data":[1]}]}""";

  @Test
  void theSeedDecidesTheCalls() throws IOException {
    List<Trial> calls = plan("--operators=take|relu", "--count=900", "--seed=5");

    assertThat(calls).hasSize(900);
    assertThat(plan("--operators=take|relu", "--count=900", "--seed=5")).isEqualTo(calls);
    assertThat(plan("--operators=take|relu", "--count=900", "--seed=6")).isNotEqualTo(calls);
    assertThat(calls.stream().limit(4).map(Trial::op).toList())
        .containsExactly("relu", "take", "relu", "take")
        .inOrder();
    assertThat(calls.get(899).mistake()).contains(" + ");
    for (Trial call : calls) {
      assertThat(Trial.parse(call.toJson().toString()).toJson()).isEqualTo(call.toJson());
    }
  }

  @Test
  void everyKindOfMistakeIsMade() throws IOException {
    List<Trial> calls = plan("--operators=take");

    assertThat(calls).containsNoDuplicates();
    assertThat(calls.stream().map(Trial::mistake).toList())
        .containsAtLeast(
            "empty a",
            "empty inputs",
            "0-d indices",
            "rank of a",
            "size of indices",
            "dtype of a",
            "dtype of inputs",
            "storage of a",
            "missing input",
            "extra input",
            "values of indices",
            "integer minimum",
            "parameter axis",
            "out",
            "out shape",
            "out dtype",
            "out storage",
            "out is an input");
    assertThat(calls.stream().map(call -> call.params().get("mode")).toList())
        .containsAtLeast("clip", "wrap", "raise", "None");
  }

  @Test
  void aDeathAndAHangAreReportedAndTheSweepGoesOn(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("calls.jsonl");
    String fine = DIVIDE.formatted(2).replace("divisor", "none");
    Files.write(file, List.of(ENDLESS, fine, DIVIDE.formatted(0), DIVIDE.formatted(0), fine));
    Options options = Options.parse("--replay=" + file, "--routes=bare", "--once", "--timeout=1");
    List<String> lines = new ArrayList<>();

    Tally tally = Sweep.run(options, Sweep.trials(options), found -> lines.add(found.toLine()));

    assertThat(tally.summary().lines().toList())
        .containsExactly(
            "_sample_gamma: negative (TIMEOUT, bare)",
            "elemwise_div: divisor (SIGFPE, bare)",
            "bare: 2 returned, 1 died, 1 hung",
            "2 findings in 2 operators, 1 calls skipped")
        .inOrder();
    assertThat(lines.stream().map(Trial::parse).toList())
        .isEqualTo(Stream.of(ENDLESS, DIVIDE.formatted(0)).map(Trial::parse).toList());
  }

  @Test
  void callsGoByNameAndThroughTypedMethods() throws Exception {
    Options options = Options.parse("--operators=relu", "--mistakes=^(out|extra input)$");

    Tally tally = Sweep.run(options, Sweep.trials(options), found -> {});

    assertThat(tally.findings()).isEmpty();
    assertThat(tally.counted(Route.INVOKE, Kind.RETURNED)).isEqualTo(1);
    assertThat(tally.counted(Route.INVOKE, Kind.REFUSED)).isEqualTo(1);
    assertThat(tally.counted(Route.TYPED, Kind.RETURNED)).isEqualTo(1);
    assertThat(tally.counted(Route.TYPED, Kind.NOT_MADE)).isEqualTo(1);
  }

  @Test
  void everyTypedMethodReachesTheChildUnchanged() throws IOException {
    for (String op :
        RecordedCase.readAll(Options.parse().cases()).stream()
            .map(RecordedCase::op)
            .distinct()
            .toList()) {
      TypedRoutes sent = TypedRoutes.of(op);
      assertThat(
              TypedRoutes.parse(sent.toText()).methods().stream().map(Method::signature).toList())
          .isEqualTo(sent.methods().stream().map(Method::signature).toList());
    }
  }

  @Test
  void aMistypedCommandSweepsNothing() {
    assertThrows(IllegalArgumentException.class, () -> plan("--sed=1"));
    assertThrows(IllegalArgumentException.class, () -> plan("--operators=tak"));
    assertThrows(IllegalArgumentException.class, () -> plan("--pairs"));
  }

  private static List<Trial> plan(String... args) throws IOException {
    List<Trial> calls = new ArrayList<>();
    Sweep.trials(Options.parse(args)).forEachRemaining(calls::add);
    return calls;
  }
}
