package dev.typedmx.api;

/** The formats that {@link MX#save} writes. */
public enum ArrayFormat {
  /** MXNet's own, which every version of it reads. */
  PARAMS,
  /** NumPy's, for one dense array. */
  NPY,
  /** NumPy's zip of named arrays. */
  NPZ,
  /** Named dense arrays after a JSON header, as today's pretrained weights are published. */
  SAFETENSORS
}
