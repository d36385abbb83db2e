package dev.typedmx.internal.api.arrays;

/** The numbers that mark the parts of a {@code .params} file. */
final class ParamsFormat {
  static final long FILE = 0x112;

  /** Extents have 64 bits. Before this, an array had no mark and began with its rank. */
  static final int V1 = 0xF993FAC8;

  /** Adds the storage type. An array without axes is a placeholder. */
  static final int V2 = 0xF993FAC9;

  /** NumPy's shapes: an array without axes has one element, and a placeholder has rank -1. */
  static final int V3 = 0xF993FACA;

  private ParamsFormat() {}
}
