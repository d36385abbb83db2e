package dev.typedmx.api.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * An encoded image with its labels, as MXNet's {@code im2rec} packs them. It is immutable.
 *
 * <p>A record may have labels and no image, as those do with which InsightFace describes the rest.
 */
public final class ImageRecord {
  private static final int HEADER = 24;

  private final long id;
  private final long secondId;
  private final float[] labels;
  private final byte[] image;

  private ImageRecord(long id, long secondId, float[] labels, byte[] image) {
    this.id = id;
    this.secondId = secondId;
    this.labels = labels;
    this.image = image;
  }

  /**
   * {@return a record}
   *
   * @param id any number that identifies the image
   * @param image the content of an image file, such as a JPEG or a PNG; empty for labels alone
   * @param labels at least one
   */
  public static ImageRecord of(long id, byte[] image, float... labels) {
    if (labels.length == 0) {
      throw new IllegalArgumentException("A record needs at least one label");
    }
    return new ImageRecord(id, 0, labels.clone(), image.clone());
  }

  static ImageRecord parse(byte[] record, String source) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN);
    long count = record.length < HEADER ? 0 : Integer.toUnsignedLong(bytes.getInt(0));
    if (HEADER + 4 * count > record.length) {
      throw new IOException(source + ": the record is not a header, labels and an image");
    }
    float[] labels = count == 0 ? new float[] {bytes.getFloat(4)} : new float[(int) count];
    bytes.position(HEADER).asFloatBuffer().get(labels, 0, (int) count);
    byte[] image = Arrays.copyOfRange(record, HEADER + 4 * (int) count, record.length);
    return new ImageRecord(bytes.getLong(8), bytes.getLong(16), labels, image);
  }

  /** {@return the number that identifies the image, which need not be its key in an index} */
  public long id() {
    return id;
  }

  /** {@return a copy of the labels} */
  public float[] labels() {
    return labels.clone();
  }

  /** {@return a copy of the encoded image, which is empty if the record has only labels} */
  public byte[] image() {
    return image.clone();
  }

  /** {@return the record's content, for {@link RecordWriter}} */
  public byte[] toBytes() {
    // One label goes in the header, and several after it.
    int count = labels.length == 1 ? 0 : labels.length;
    ByteBuffer bytes =
        ByteBuffer.allocate(HEADER + 4 * count + image.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putInt(count).putFloat(count == 0 ? labels[0] : 0).putLong(id).putLong(secondId);
    bytes.asFloatBuffer().put(labels, 0, count);
    return bytes.put(HEADER + 4 * count, image).array();
  }
}
