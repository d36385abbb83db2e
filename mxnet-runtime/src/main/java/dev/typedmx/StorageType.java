package dev.typedmx;

/** How an array's elements are laid out. */
public enum StorageType {
  /** Every element is stored, in row-major order. */
  DENSE,
  /** Some slices along the first axis are stored, with their indices. The rest are zero. */
  ROW_SPARSE,
  /** A matrix in compressed sparse row format. */
  CSR
}
