package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;

/** Stand-ins that the library can sort and compare, in the same order as an array's elements. */
final class OrderKeys {
  private OrderKeys() {}

  static NDArray of(StepScope s, NDArray a) {
    return a.dtype() == DType.UINT64
        ? withOtherSign(s, s.as(a, DType.INT64))
        : s.as(a, Promotion.wide(a.dtype()));
  }

  /** The elements that some keys stand for. */
  static NDArray elements(StepScope s, NDArray keys, DType dtype) {
    return s.as(dtype == DType.UINT64 ? withOtherSign(s, keys) : keys, dtype);
  }

  private static NDArray withOtherSign(StepScope s, NDArray bits) {
    return s.np.bitwiseXor(bits, s.constant(Long.MIN_VALUE, DType.INT64));
  }
}
