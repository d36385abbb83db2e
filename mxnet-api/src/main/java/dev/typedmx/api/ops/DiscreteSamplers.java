package dev.typedmx.api.ops;

import static dev.typedmx.internal.api.Operand.real;
import static dev.typedmx.internal.api.Operand.whole;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.random.IntegerSampling;
import dev.typedmx.internal.api.random.RandomRows;
import java.util.function.Consumer;

/** The samplers of {@link NpRandom} that draw integers or rows. */
abstract class DiscreteSamplers extends GammaSamplers {
  DiscreteSamplers(Scope scope) {
    super(scope);
  }

  /**
   * {@return integers spread evenly from 0 up to a bound}
   *
   * @param high one more than the greatest; positive
   */
  public NDArray randint(long high) {
    return randint(high, o -> {});
  }

  /**
   * {@return integers spread evenly from 0 up to a bound}
   *
   * @param high one more than the greatest; positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray randint(long high, Consumer<SampleOptions> options) {
    return randint(0, high, options);
  }

  /**
   * {@return integers spread evenly from 0 up to a bound}
   *
   * @param high one more than the greatest; positive
   */
  public NDArray randint(NDArray high) {
    return randint(high, o -> {});
  }

  /**
   * {@return integers spread evenly from 0 up to a bound}
   *
   * @param high one more than the greatest; positive
   * @param options sets the size, the dtype or where to write
   */
  public NDArray randint(NDArray high, Consumer<SampleOptions> options) {
    return randint(0, high, options);
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   */
  public NDArray randint(long low, long high) {
    return randint(low, high, o -> {});
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   * @param options sets the size, the dtype or where to write
   */
  public NDArray randint(long low, long high, Consumer<SampleOptions> options) {
    return IntegerSampling.randint(owner, SampleOptions.request(options), whole(low), whole(high));
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   */
  public NDArray randint(long low, NDArray high) {
    return randint(low, high, o -> {});
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   * @param options sets the size, the dtype or where to write
   */
  public NDArray randint(long low, NDArray high, Consumer<SampleOptions> options) {
    return IntegerSampling.randint(owner, SampleOptions.request(options), whole(low), whole(high));
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   */
  public NDArray randint(NDArray low, long high) {
    return randint(low, high, o -> {});
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   * @param options sets the size, the dtype or where to write
   */
  public NDArray randint(NDArray low, long high, Consumer<SampleOptions> options) {
    return IntegerSampling.randint(owner, SampleOptions.request(options), whole(low), whole(high));
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   */
  public NDArray randint(NDArray low, NDArray high) {
    return randint(low, high, o -> {});
  }

  /**
   * {@return integers spread evenly between two bounds} A range of n is uneven by up to n parts in
   * 2^63.
   *
   * @param low the least
   * @param high one more than the greatest; above {@code low} by less than 2^63
   * @param options sets the size, the dtype or where to write
   */
  public NDArray randint(NDArray low, NDArray high, Consumer<SampleOptions> options) {
    return IntegerSampling.randint(owner, SampleOptions.request(options), whole(low), whole(high));
  }

  /**
   * {@return how often each outcome comes up in some trials} The outcomes' axis follows those of
   * the size. Each trial takes 8 bytes while it runs.
   *
   * @param n the trials in each sample; all samples together must have under 2^31
   * @param pvals the probability of each outcome; the last takes what the others leave
   */
  public NDArray multinomial(long n, double[] pvals) {
    return multinomial(n, pvals, o -> {});
  }

  /**
   * {@return how often each outcome comes up in some trials} The outcomes' axis follows those of
   * the size. Each trial takes 8 bytes while it runs.
   *
   * @param n the trials in each sample; all samples together must have under 2^31
   * @param pvals the probability of each outcome; the last takes what the others leave
   * @param options sets the size, the dtype or where to write
   */
  public NDArray multinomial(long n, double[] pvals, Consumer<SampleOptions> options) {
    return IntegerSampling.multinomial(
        owner, n, Operand.reals(pvals), SampleOptions.request(options));
  }

  /**
   * {@return how often each outcome comes up in some trials} The outcomes' axis follows those of
   * the size. Each trial takes 8 bytes while it runs.
   *
   * @param n the trials in each sample; all samples together must have under 2^31
   * @param pvals the probability of each outcome; the last takes what the others leave
   */
  public NDArray multinomial(long n, NDArray pvals) {
    return multinomial(n, pvals, o -> {});
  }

  /**
   * {@return how often each outcome comes up in some trials} The outcomes' axis follows those of
   * the size. Each trial takes 8 bytes while it runs.
   *
   * @param n the trials in each sample; all samples together must have under 2^31
   * @param pvals the probability of each outcome; the last takes what the others leave
   * @param options sets the size, the dtype or where to write
   */
  public NDArray multinomial(long n, NDArray pvals, Consumer<SampleOptions> options) {
    return IntegerSampling.multinomial(owner, n, real(pvals), SampleOptions.request(options));
  }

  /**
   * {@return int64 positions chosen at random, from 0 up to a count}
   *
   * @param a how many there are to choose from
   * @throws IllegalArgumentException if there are too few items, or the probabilities do not fit
   *     them
   */
  public NDArray choice(long a) {
    return choice(a, o -> {});
  }

  /**
   * {@return int64 positions chosen at random, from 0 up to a count}
   *
   * @param a how many there are to choose from
   * @param options sets the size, the probabilities, whether items repeat, or where to write
   * @throws IllegalArgumentException if there are too few items, or the probabilities do not fit
   *     them
   */
  public NDArray choice(long a, Consumer<NpRandomChoiceOptions> options) {
    return RandomRows.choice(owner, a, NpRandomChoiceOptions.request(options));
  }

  /**
   * {@return copies of elements or rows chosen at random}
   *
   * @param a the items, along its first axis
   * @throws IllegalArgumentException if there are too few items, or the probabilities do not fit
   *     them
   */
  public NDArray choice(NDArray a) {
    return choice(a, o -> {});
  }

  /**
   * {@return copies of elements or rows chosen at random}
   *
   * @param a the items, along its first axis
   * @param options sets the size, the probabilities, whether items repeat, or where to write
   * @throws IllegalArgumentException if there are too few items, or the probabilities do not fit
   *     them
   */
  public NDArray choice(NDArray a, Consumer<NpRandomChoiceOptions> options) {
    return RandomRows.choice(owner, a, NpRandomChoiceOptions.request(options));
  }

  /**
   * Puts the elements or rows along the first axis in a random order, in place.
   *
   * @param x the array to change
   * @throws IllegalArgumentException if it is 0-d, read-only or sparse
   */
  public void shuffle(NDArray x) {
    RandomRows.shuffle(owner, x);
  }
}
