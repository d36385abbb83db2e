package dev.typedmx.api;

/**
 * The formats that {@link MX#load(java.nio.file.Path)} reads and {@link MX#save} writes.
 *
 * <p>Only NPZ has a checksum, so a changed element in the others goes unnoticed. A repeated name,
 * and bytes after the end, are refused. In a sparse array, the columns of a CSR row are put in
 * order, and one that is repeated or out of range is refused.
 */
public enum ArrayFormat {
  /**
   * MXNet's own, which every version of it reads.
   *
   * <p>Every version loads, from the one without a mark to V3, with all 13 dtypes, CSR and
   * row-sparse arrays, and 0-d and empty ones. A placeholder, which has neither shape nor values,
   * is left out.
   *
   * <p>It is written as V2, which MXNet 1.x reads. So does 2.0, with Gluon's {@code
   * load_parameters}, or with {@code mx.nd.load} after {@code npx.reset_np()}. A file with a 0-d
   * array is written as V3, holds only dense arrays, and needs NumPy shapes on in Python, as they
   * are when 2.0 starts. Names that are exactly {@code arr_0}, {@code arr_1} and so on are left
   * out, and Python then loads a list.
   */
  PARAMS,
  /**
   * NumPy's, for one dense array.
   *
   * <p>Versions 1 to 3 load, also in Fortran order, big-endian, with Python 2's headers, and with
   * several arrays saved to one open file. One in Fortran order needs its native memory twice while
   * it loads. Object, structured, string, complex, time and long double dtypes are refused.
   *
   * <p>The array's name is not written. NumPy has no bfloat16, and sees a record with one 16-bit
   * field; MXNet 2.0 reads that dtype only from {@link #PARAMS}.
   */
  NPY,
  /**
   * NumPy's zip of named arrays.
   *
   * <p>Stored, deflated and zip64 archives load, also if they were written to a pipe. So do MXNet's
   * sparse arrays, and SciPy's CSR matrix, as {@code arr_0}. An entry that is no npy file, such as
   * a README, is left out. A wrong CRC, encryption, other compression, SciPy's other formats, and
   * an entry that {@link #NPY} refuses, are errors.
   *
   * <p>It is written without compression, and MXNet 2.0 reads it in either shape mode, although it
   * confuses names that differ only in case. A sparse array is a folder of its parts. A CSR matrix
   * that is saved alone is laid out for {@code scipy.sparse.load_npz}.
   */
  NPZ,
  /**
   * Named dense arrays after a JSON header, as today's pretrained weights are published.
   *
   * <p>All 13 dtypes load, as do 0-d and empty arrays, a padded header, and the index of a sharded
   * checkpoint. Offsets that overlap, leave a gap or pass the end are refused, and so are 8-bit and
   * complex floats.
   */
  SAFETENSORS
}
