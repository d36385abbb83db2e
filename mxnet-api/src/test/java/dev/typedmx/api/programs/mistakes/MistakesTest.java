package dev.typedmx.api.programs.mistakes;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.DType;
import dev.typedmx.api.programs.form.Argument;
import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A slice of the checker's score, and that the score can fall. */
final class MistakesTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @Test
  void validProgramsRaiseNoAlarmAndNineMistakesInTenAreCaught() throws Exception {
    Score score = Mistakes.run(Map.of("--seed", "1", "--count", "150", "--misses", ""), out);

    assertWithMessage("%s", printed.toString(UTF_8)).that(score.meetsGoals()).isTrue();
    assertThat(score.count(Score.VALID)).isEqualTo(150);
    assertThat(score.count(Score.FAILING)).isAtLeast(140);
  }

  @Test
  void untrueOutcomesCountAgainstTheChecker() throws IOException {
    Trial.Failure failure = new Trial.Failure(0, "planted", true);
    Score score = new Score(out, false);

    score.judge(
        List.of(
            new Trial(0, null, square(2, 3), Map.of(), null),
            new Trial(1, null, square(3, 3), Map.of(1, "float32[3, 4]"), null),
            new Trial(2, Mutation.EXTENT, square(3, 3), Map.of(), failure),
            new Trial(3, Mutation.EXTENT, square(2, 3), Map.of(), failure)));

    assertThat(score.count(Score.FALSE_ALARMS)).isEqualTo(2);
    assertThat(score.count(Score.FAILING)).isEqualTo(2);
    assertThat(score.count(Score.CAUGHT)).isEqualTo(1);
    assertThat(score.meetsGoals()).isFalse();
  }

  private static Program square(int rows, int columns) {
    Fill ones = Fill.drawn(0, 1, 1, 1);
    Input x = new Input(0, Input.Role.DATA, DType.FLOAT32, List.of(rows, columns), ones, false);
    Step step = Step.of("np.matmul", Argument.array(0), Argument.array(0)).giving(List.of(1));
    return new Program(0, List.of(x), List.of(step), List.of(1));
  }
}
