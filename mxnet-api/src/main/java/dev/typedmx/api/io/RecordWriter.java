package dev.typedmx.api.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.typedmx.internal.api.files.DraftFile;
import dev.typedmx.internal.api.files.Frames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a RecordIO file and its index, as MXNet's Python tools read them.
 *
 * <p>The files appear, and replace any of their names, when the writer is closed. If a write has
 * failed with an {@link IOException}, they do not. Any thread may write.
 */
public final class RecordWriter implements Closeable {
  private final DraftFile records;
  private final @Nullable DraftFile index;
  private final Set<Long> keys = new HashSet<>();
  private long nextKey;
  private long offset;
  private boolean closed;

  private RecordWriter(DraftFile records, @Nullable DraftFile index) {
    this.records = records;
    this.index = index;
  }

  /**
   * {@return a writer that makes no index}
   *
   * @param rec where the records go
   * @throws IOException if the file cannot be made
   */
  public static RecordWriter create(Path rec) throws IOException {
    return new RecordWriter(new DraftFile(rec), null);
  }

  /**
   * {@return a writer of records and their index}
   *
   * @param rec where the records go
   * @param idx where their keys and offsets go
   * @throws IOException if a file cannot be made
   */
  public static RecordWriter create(Path rec, Path idx) throws IOException {
    if (rec.toAbsolutePath().normalize().equals(idx.toAbsolutePath().normalize())) {
      throw new IllegalArgumentException("The records and the index need two files, not " + rec);
    }
    DraftFile records = new DraftFile(rec);
    try {
      return new RecordWriter(records, new DraftFile(idx));
    } catch (IOException e) {
      records.close();
      throw e;
    }
  }

  /**
   * Adds a record, whose key is one more than the largest so far, or 0.
   *
   * @param record any bytes, fewer than 512 MiB
   * @throws IOException if a file cannot be written
   */
  public synchronized void write(byte[] record) throws IOException {
    write(nextKey, record);
  }

  /**
   * Adds a record.
   *
   * @param key not negative, and not yet used
   * @param record any bytes, fewer than 512 MiB
   * @throws IOException if a file cannot be written
   */
  public synchronized void write(long key, byte[] record) throws IOException {
    if (closed) {
      throw new IllegalStateException("The record writer is closed");
    }
    if (key < 0 || keys.contains(key)) {
      throw new IllegalArgumentException("The key " + key + " is negative, or already used");
    }
    try {
      long length = Frames.write(records.out(), record);
      if (index != null) {
        index.out().write((key + "\t" + offset + "\n").getBytes(US_ASCII));
      }
      offset += length;
    } catch (IOException e) {
      finish(false);
      throw e;
    }
    keys.add(key);
    nextKey = Math.max(nextKey, key + 1);
  }

  /**
   * Puts the files in place. This does nothing the second time.
   *
   * @throws IOException if a file cannot be written
   */
  @Override
  public synchronized void close() throws IOException {
    if (!closed) {
      finish(true);
    }
  }

  private void finish(boolean keep) throws IOException {
    closed = true;
    try (records;
        index) {
      if (keep) {
        // Both are complete before either replaces its predecessor.
        records.out().close();
        if (index != null) {
          index.out().close();
          index.commit();
        }
        records.commit();
      }
    }
  }
}
