package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.form.Step.option;

import dev.typedmx.api.programs.form.Step;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Seeded choices. */
class Dice {
  private final SplittableRandom random;

  Dice(SplittableRandom random) {
    this.random = random;
  }

  final boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  final boolean coin() {
    return random.nextBoolean();
  }

  /** Both ends are included. */
  final int between(int low, int high) {
    return random.nextInt(low, Math.max(low, high) + 1);
  }

  final int oneOf(int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  final <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** One of some words with spaces between them. */
  final String word(String choices) {
    return oneOf(List.of(choices.split(" ", -1)));
  }

  /** A number that float32 holds exactly. */
  final double real() {
    return oneOf(List.of(-2.0, -0.5, 0.0, 0.25, 0.5, 1.0, 1.5, 3.0));
  }

  final double positiveReal() {
    return oneOf(List.of(0.25, 0.5, 1.0, 1.5, 2.0));
  }

  final int channels() {
    return oneOf(1, 3, 16, 16, 16, 32, 48);
  }

  /** An option that is given half of the time. */
  final Step.Option maybe(String name, Object value) {
    return option(name, coin() ? value : null);
  }

  final Step.Option maybe(String flag) {
    return option(flag, chance(0.6) ? coin() : null);
  }

  final int[] each(int count, IntUnaryOperator element) {
    return IntStream.range(0, count).map(element).toArray();
  }

  final int[] permutation(int count) {
    int[] order = each(count, i -> i);
    for (int i = 1; i < count; i++) {
      int other = between(0, i);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  /** An axis, at times counted from the end. */
  final int axis(Value x) {
    return between(0, x.rank() - 1) - (chance(0.25) ? x.rank() : 0);
  }

  /** At least one axis, in order. */
  final int[] axes(Value x) {
    return IntStream.of(permutation(x.rank())).limit(between(1, x.rank())).sorted().toArray();
  }

  final int divisorOf(int number) {
    return oneOf(IntStream.rangeClosed(1, number).filter(i -> number % i == 0).toArray());
  }

  /** A shape of so many elements. */
  final int[] factors(int size, int rank) {
    int[] shape = new int[rank];
    int left = size;
    for (int axis : permutation(rank)) {
      shape[axis] = Math.min(divisorOf(left), divisorOf(left));
      left /= shape[axis];
    }
    shape[between(0, rank - 1)] *= left;
    return shape;
  }
}
