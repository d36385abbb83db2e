package dev.typedmx.internal.api.steps;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An argument that has a say in the result's dtype: a Long or a Double, or else an array. */
public record NumberOrArray(@Nullable Number number, @Nullable NDArray array) {
  public static NumberOrArray of(long number) {
    return new NumberOrArray(number, null);
  }

  public static NumberOrArray of(double number) {
    return new NumberOrArray(number, null);
  }

  public static NumberOrArray of(NDArray array) {
    return new NumberOrArray(null, array);
  }

  /** The arrays among some of them. */
  public static List<NDArray> arrays(NumberOrArray... all) {
    return Stream.of(all).flatMap(one -> Stream.ofNullable(one.array)).toList();
  }

  /** It as an array, which is 0-d for a number. It may be the caller's own. */
  public NDArray in(StepScope s, DType dtype) {
    return array == null ? s.constant(requireNonNull(number), dtype) : s.as(array, dtype);
  }
}
