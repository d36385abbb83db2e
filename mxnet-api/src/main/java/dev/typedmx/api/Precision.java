package dev.typedmx.api;

/** What a model's convolutions and dense layers compute in, after {@link Model#withPrecision}. */
public enum Precision {
  /** 8-bit integers, scaled to the range that each layer's data has on the samples. */
  INT8,
  /** 16 bits with the range of float32. It needs a processor that has AVX-512 BF16. */
  BFLOAT16
}
