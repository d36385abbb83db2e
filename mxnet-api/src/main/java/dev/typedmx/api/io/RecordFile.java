package dev.typedmx.api.io;

import dev.typedmx.internal.api.files.Frames;
import dev.typedmx.internal.api.files.RecordIndex;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The records of a RecordIO file, which are read when they are asked for.
 *
 * <p>Opening it checks that the file is whole, and that its index lists no record twice. It holds
 * nothing open, and any thread may read it.
 *
 * <p>A record may be empty, or be split into frames. A cut or garbled frame is refused, but changed
 * bytes inside a raw record leave no trace. A record may have labels and no image, as InsightFace's
 * record 0 has: {@code readImage(0).labels()} gives them, and a dataset leaves it out with {@code
 * range}.
 */
public final class RecordFile {
  private final Path file;
  private final long length;
  private final RecordIndex index;

  private RecordFile(Path file, long length, RecordIndex index) {
    this.file = file;
    this.length = length;
    this.index = index;
  }

  /**
   * {@return a file's records in its own order, with keys that count from 0}
   *
   * @param rec the records
   * @throws IOException if the file is missing, cut or garbled
   */
  public static RecordFile open(Path rec) throws IOException {
    try (Frames frames = new Frames(rec)) {
      return new RecordFile(rec, frames.size(), RecordIndex.of(frames.offsets()));
    }
  }

  /**
   * {@return the records that an index lists, in its order}
   *
   * <p>It may list only some, as for a validation split. It counts as cut if it then lists none,
   * lacks its last line break, or is named like {@code rec} and lists just the first records.
   *
   * <p>So give a split of {@code photos.rec} another name than {@code photos.idx}. A repeated key,
   * an offset that starts no record, and a record that is listed twice are refused.
   *
   * @param rec the records
   * @param idx a line for each, with its key and its offset; the keys may have gaps
   * @throws IOException if a file is missing, cut or garbled, or they do not belong together
   */
  public static RecordFile open(Path rec, Path idx) throws IOException {
    try (Frames frames = new Frames(rec)) {
      return new RecordFile(rec, frames.size(), RecordIndex.read(idx, rec, frames.offsets()));
    }
  }

  /** {@return the number of records} */
  public int size() {
    return index.size();
  }

  /**
   * {@return the key of a record}
   *
   * @param position from 0 to less than the size
   */
  public long key(int position) {
    return index.key(position);
  }

  /**
   * {@return the position of the record that has a key, or -1 if none has}
   *
   * @param key the key
   */
  public int positionOf(long key) {
    return index.positionOf(key);
  }

  /**
   * {@return the content of a record}
   *
   * @param position from 0 to less than the size
   * @throws IOException if the file has changed since it was opened
   */
  public byte[] read(int position) throws IOException {
    // A channel for each read, since an interrupt would close a shared one for every thread.
    try (Frames frames = new Frames(file)) {
      if (frames.size() != length) {
        throw new IOException(describe(position) + ": the file has changed since it was opened");
      }
      return frames.record(index.offset(position));
    }
  }

  /**
   * {@return the content of a record that holds labels, and an image if it has one}
   *
   * @param position from 0 to less than the size
   * @throws IOException if it is of another kind, or the file has changed since it was opened
   */
  public ImageRecord readImage(int position) throws IOException {
    return ImageRecord.parse(read(position), describe(position));
  }

  /**
   * {@return the file's name and a record's offset, for messages}
   *
   * @param position from 0 to less than the size
   */
  public String describe(int position) {
    return file + ", offset " + index.offset(position);
  }
}
