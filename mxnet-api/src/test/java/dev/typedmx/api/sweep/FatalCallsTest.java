package dev.typedmx.api.sweep;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.TestedLine;
import dev.typedmx.api.rules.Proof.Verdict;
import dev.typedmx.api.sweep.Outcome.Kind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Makes, in child JVMs, the calls that are known to kill or hang an unguarded library. */
class FatalCallsTest {
  private static final Options KNOWN =
      Options.parse("--replay=src/test/resources/fatal-calls.jsonl");

  @Test
  void eachIsRefusedByNameWithARule() throws Exception {
    List<String> others = new ArrayList<>();
    int count = 0;
    try (Child child = new Child(Route.INVOKE, KNOWN)) {
      for (Iterator<Trial> calls = Sweep.trials(KNOWN); calls.hasNext(); count++) {
        Trial call = calls.next();
        Outcome outcome = child.run(call);
        assertWithMessage("%s: %s", call.toJson(), outcome).that(outcome.isFatal()).isFalse();
        if (!isRefusal(outcome) || !outcome.detail().startsWith(call.op() + " needs ")) {
          others.add(call.toJson() + ": " + outcome);
        }
      }
    }
    assertThat(others).isEmpty();
    assertThat(count).isAtLeast(TestedLine.IS_NEWEST ? 80 : 62);
  }

  @Test
  void eachIsRefusedByTheTypedMethodsThatDoNotRepairIt() throws Exception {
    List<String> answered = new ArrayList<>();
    try (Child child = new Child(Route.TYPED, KNOWN)) {
      for (Iterator<Trial> calls = Sweep.trials(KNOWN); calls.hasNext(); ) {
        Trial call = calls.next();
        Outcome outcome = child.run(call);
        if (outcome.kind() == Kind.RETURNED) {
          answered.add(outcome.detail().strip());
        } else if (outcome.kind() != Kind.NOT_MADE) {
          assertWithMessage("%s: %s", call.toJson(), outcome).that(isRefusal(outcome)).isTrue();
        }
      }
    }
    // NumPy has an answer for these, and GuardsTest checks that they give it.
    assertThat(answered)
        .containsExactlyElementsIn(
            TestedLine.IS_NEWEST
                ? List.of("np().average", "np().floorDivide", "np().std", "np().var")
                : List.of("np().average", "np().std", "np().var"));
  }

  @Test
  void thoseThatDieOnlyWhenRecordedAreRefused() throws Exception {
    Options known =
        Options.parse(
            "--replay=" + TestedLine.FOLDER + "/src/test/resources/fatal-gradients.jsonl");
    int count = 0;
    try (Child child = new Child(Route.GRADIENT, known)) {
      for (Iterator<Trial> calls = Sweep.trials(known); calls.hasNext(); count++) {
        Trial call = calls.next();
        Outcome outcome = child.run(call);
        assertWithMessage("%s", call.toJson()).that(outcome.kind()).isEqualTo(Kind.REFUSED);
        assertThat(outcome.detail()).contains(call.op().replaceFirst("_npx_", ""));
      }
    }
    assertThat(count).isAtLeast(4);
  }

  @Test
  void aSliceOfTheSweepFindsNothing() throws Exception {
    Options options = Options.parse("--count=660", "--routes=invoke,typed,gradient");

    Tally tally = Sweep.run(options, Sweep.trials(options), found -> {});

    assertWithMessage(tally.summary())
        .that(tally.findings().stream().map(Finding::toLine).toList())
        .isEmpty();
    assertThat(tally.proof().faults()).isEmpty();
    assertThat(tally.counted(Route.INVOKE, Kind.RETURNED)).isGreaterThan(300);
  }

  @Test
  void noShapeRuleObjectsToACallOfTheSweepThatWorks() throws Exception {
    Options options =
        Options.parse(
            "--seed=3", "--count=2600", "--mistakes=^(size|rank|0-d|dtype)", "--routes=typed");
    Tally tally = Sweep.run(options, Sweep.trials(options), found -> {});

    tally.proof().assertSound("a slice of the sweep", 65);
    assertThat(tally.proof().count(Verdict.CAUGHT)).isGreaterThan(150);
  }

  private static boolean isRefusal(Outcome outcome) {
    return outcome.kind() == Kind.REFUSED && outcome.signal().equals("IllegalArgumentException");
  }
}
