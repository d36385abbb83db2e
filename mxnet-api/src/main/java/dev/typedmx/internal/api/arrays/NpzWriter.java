package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.SparseParts;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipOutputStream;

/** Writes an npz file without compression, as {@code np.savez} does. */
final class NpzWriter {
  // With one date for all, the same arrays give the same bytes.
  private static final LocalDateTime DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final ZipOutputStream zip;

  private NpzWriter(ZipOutputStream zip) {
    this.zip = zip;
  }

  static void write(Map<String, ArrayHandle> arrays, OutputStream out) throws IOException {
    checkNames(arrays);
    // Not closed after a failure, which would end the archive as if it were whole.
    ZipOutputStream zip = new ZipOutputStream(out);
    NpzWriter writer = new NpzWriter(zip);
    for (Map.Entry<String, ArrayHandle> named : arrays.entrySet()) {
      ArrayHandle array = named.getValue();
      if (array.layout().storageType() == StorageType.DENSE) {
        writer.entry(named.getKey(), to -> NpyFile.write(array, to));
      } else {
        // Alone and unnamed, it is where scipy.sparse.load_npz looks.
        boolean alone = arrays.keySet().equals(Set.of(Stored.nameAt(0)));
        writer.sparse(alone ? "" : named.getKey() + "/", array);
      }
    }
    zip.finish();
  }

  private static void checkNames(Map<String, ArrayHandle> arrays) {
    arrays.forEach(
        (name, array) -> {
          for (String part : NpzReader.SPARSE_PARTS) {
            if (array.layout().storageType() != StorageType.DENSE
                && arrays.containsKey(name + "/" + part)) {
              throw new IllegalArgumentException(
                  "In an npz file, the name \""
                      + name
                      + "/"
                      + part
                      + "\" belongs to the sparse array \""
                      + name
                      + "\". Rename one of them.");
            }
          }
        });
  }

  private void sparse(String prefix, ArrayHandle array) throws IOException {
    boolean csr = array.layout().storageType() == StorageType.CSR;
    try (SparseParts parts = SparseParts.of(array)) {
      entry(prefix + "data", to -> NpyFile.write(parts.values(), to));
      if (csr) {
        integers(prefix + "indptr", parts.indptr());
      }
      integers(prefix + "indices", parts.indices());
    }
    integers(prefix + "shape", array.layout().shape().toArray());
    byte[] format = (csr ? "csr" : "row_sparse").getBytes(US_ASCII);
    entry(
        prefix + "format",
        to -> {
          to.bytes(NpyHeader.write("'|S" + format.length + "'", Shape.of()));
          to.bytes(format);
        });
  }

  private void integers(String key, long[] list) throws IOException {
    entry(
        key,
        to -> {
          to.bytes(NpyHeader.write(NpyTypes.descr(DType.INT64), Shape.of(list.length)));
          to.int64(list);
        });
  }

  /** The size and the CRC come before the bytes, so those are made twice. */
  private void entry(String key, Writing writing) throws IOException {
    Tally tally = new Tally();
    writing.to(new Output(tally));
    ZipEntry entry = new ZipEntry(key + NpzReader.SUFFIX);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(tally.size);
    entry.setCrc(tally.crc.getValue());
    entry.setTimeLocal(DATE);
    zip.putNextEntry(entry);
    writing.to(new Output(zip));
    try {
      zip.closeEntry();
    } catch (ZipException e) {
      throw new IOException("The array \"" + key + "\" was changed while it was being saved", e);
    }
  }

  private interface Writing {
    void to(Output out) throws IOException;
  }

  private static final class Tally extends OutputStream {
    private final CRC32 crc = new CRC32();
    private long size;

    @Override
    public void write(int value) {
      crc.update(value);
      size++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      crc.update(bytes, offset, length);
      size += length;
    }
  }
}
