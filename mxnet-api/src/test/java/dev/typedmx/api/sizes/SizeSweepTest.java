package dev.typedmx.api.sizes;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.sizes.SizeSweep.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
final class SizeSweepTest {
  private final List<String> findings = new ArrayList<>();
  private final SizeSweep sweep = new SizeSweep(findings::add);

  @Test
  void indexingAndSamplersServeEverySizeUnlessTheExampleGivesNothing() throws IOException {
    sweep.run(Subjects.of("forms", "get|random.*|squeeze"));

    assertThat(sweep.counts.get(Kind.FREE)).isAtLeast(30);
    assertThat(
            findings.stream()
                .filter(
                    line ->
                        !line.matches(
                            "(FIXED|UNTRACED) get (lists apart|\\w+ range|none|rare|rest).*"))
                .toList())
        .isEmpty();
  }

  @Test
  void aRankThatFollowsTheSizesIsNeverWrong() throws IOException {
    sweep.run(Subjects.of("forms", "rank"));

    assertThat(sweep.counts.keySet()).containsExactly(Kind.FIXED, Kind.FAILS);
  }
}
