package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.typedmx.api.LastBatch;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.Sampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1 has no samplers()")
final class SamplerTest extends ScopedTest {
  @Test
  void startIsHonouredAndTheLastBatchIsNotPadded() {
    assertThat(indices(mx.samplers().sequential(5, 2).start(10).build()))
        .isEqualTo("[10, 11][12, 13][14]");
    assertThat(indices(mx.samplers().sequential(2, 1).build())).isEqualTo("[0][1]");
    assertThat(indices(mx.samplers().sequential(0, 1).build())).isEmpty();
  }

  @Test
  void leftoversAreDiscardedOrRolledOver() {
    Sampler discarding = mx.samplers().sequential(5, 3).lastBatch(LastBatch.DISCARD).build();
    Sampler rolling = mx.samplers().sequential(5, 3).lastBatch(LastBatch.ROLLOVER).build();
    Sampler slow = mx.samplers().sequential(2, 5).lastBatch(LastBatch.ROLLOVER).build();

    assertThat(indices(discarding) + indices(discarding)).isEqualTo("[0, 1, 2][0, 1, 2]");
    assertThat(List.of(indices(rolling), indices(rolling), indices(rolling)))
        .containsExactly("[0, 1, 2]", "[3, 4, 0][1, 2, 3]", "[4, 0, 1][2, 3, 4]")
        .inOrder();
    assertThat(List.of(indices(slow), indices(slow), indices(slow)))
        .containsExactly("", "", "[0, 1, 0, 1, 0]")
        .inOrder();
  }

  @Test
  void aPassRestartsAfterAnEarlyExit() {
    Sampler sampler = mx.samplers().sequential(5, 2).lastBatch(LastBatch.ROLLOVER).build();

    assertThat(sampler.iterator().next()).isEqualTo(new long[] {0, 1});
    assertThat(indices(sampler)).isEqualTo("[0, 1][2, 3]");
  }

  @Test
  void eachPassIsAnotherPermutationThatTheSeedDecides() {
    Sampler sampler = mx.samplers().random(30, 30).seed(7).build();
    Sampler twin = mx.samplers().random(30, 30).seed(7).build();
    String first = indices(sampler);
    String second = indices(sampler);

    assertThat(second).isNotEqualTo(first);
    assertThat(indices(twin) + indices(twin)).isEqualTo(first + second);
    assertThat(indices(mx.samplers().random(30, 30).seed(8).build())).isNotEqualTo(first);
    assertThat(Arrays.stream(sampler.iterator().next()).sorted().toArray())
        .isEqualTo(LongStream.range(0, 30).toArray());
  }

  @Test
  void samplersWithoutASeedDiffer() {
    assertThat(indices(mx.samplers().random(30, 30).build()))
        .isNotEqualTo(indices(mx.samplers().random(30, 30).build()));
  }

  @Test
  void shufflingLeavesTheOperatorsSeedAlone() {
    mx.seed(3);
    double expected = draw();
    mx.seed(3);
    indices(mx.samplers().random(30, 4).seed(9).build());

    assertThat(draw()).isEqualTo(expected);
  }

  @Test
  void impossibleSizesAreRefused() {
    Class<IllegalArgumentException> refused = IllegalArgumentException.class;

    assertFails(refused, mx.samplers().sequential(5, 0)::build, "batchSize");
    assertFails(refused, mx.samplers().sequential(-1, 1)::build, "length -1");
    assertFails(refused, mx.samplers().sequential(1, 1).start(-2)::build, "start -2");
    assertFails(refused, mx.samplers().random(1L << 40, 1)::build, "shuffle");
  }

  private double draw() {
    return mx.invoke("_random_uniform", List.of(), Map.of("shape", "(1,)")).get(0).item();
  }

  /** One pass, whose length must be the one that the sampler announced. */
  private static String indices(Sampler sampler) {
    long announced = sampler.size();
    List<long[]> batches = new ArrayList<>();
    sampler.forEach(batches::add);
    assertThat(batches).hasSize((int) announced);
    return batches.stream().map(Arrays::toString).collect(joining());
  }
}
