package dev.typedmx.api.sweep;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.api.sweep.RequestWorker.Verdict;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A slice of {@link BadRequests}. */
final class BadRequestsTest {
  private static final int REQUESTS = 10;

  @Test
  void everyOperatorWithARuleOnValuesHasAGraphThatSurvives() throws Exception {
    List<String> operators = RequestPlan.withRulesOnValues();
    RequestPlan plan = new RequestPlan(1, Pattern.compile(String.join("|", operators)));
    try (BadRequests run = new BadRequests(finding -> {})) {
      run.round(plan, 0, REQUESTS);
      run.requireGraphs(operators);

      assertThat(run.findings()).isEmpty();
      assertThat(run.counted(Verdict.REFUSED)).isAtLeast(3 * operators.size());
    }
  }

  @Test
  void anOperatorWithoutAGraphIsAFinding() {
    try (BadRequests run = new BadRequests(finding -> {})) {
      run.requireGraphs(List.of("Embedding"));

      assertThat(run.findings())
          .containsExactly("No graph held Embedding: it has no recorded call");
    }
  }
}
