package dev.typedmx;

import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.memory.SparseParts;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The serial form of an {@link NDArray}.
 *
 * <p>In order: a version byte; the names of the dtype and the storage type; whether it is
 * read-only; the extents; for a sparse array its indices and its indptr; then the stored elements,
 * little-endian. Each list of longs follows its length.
 */
final class SerialArray implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int VERSION = 1;
  private static final int CHUNK = 1 << 16;

  private transient NDArray array;

  SerialArray(NDArray array) {
    this.array = array;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    Layout layout = array.layout();
    out.defaultWriteObject();
    out.writeByte(VERSION);
    out.writeUTF(layout.dtype().name());
    out.writeUTF(layout.storageType().name());
    out.writeBoolean(array.isReadOnly());
    writeLongs(out, layout.shape().toArray());
    if (layout.storageType() == StorageType.DENSE) {
      try {
        writeElements(out, array.handle());
      } finally {
        Reference.reachabilityFence(array);
      }
      return;
    }
    try (SparseParts parts = array.sparseParts()) {
      writeLongs(out, parts.indices());
      writeLongs(out, parts.indptr());
      writeElements(out, parts.values());
    }
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    int version = in.readUnsignedByte();
    if (version != VERSION) {
      throw new InvalidObjectException(
          "The array is in serial form " + version + ", but this TypedMX reads only " + VERSION);
    }
    Libmxnet.load();
    try {
      DType dtype = DType.valueOf(in.readUTF());
      StorageType storageType = StorageType.valueOf(in.readUTF());
      boolean readOnly = in.readBoolean();
      Layout layout = new Layout(Shape.of(readLongs(in)), dtype, storageType, Device.cpu());
      NDArray read =
          NDArray.of(
              Owner.COLLECTOR,
              storageType == StorageType.DENSE ? readElements(in, layout) : readSparse(in, layout));
      array = readOnly ? read.asReadOnly() : read;
    } catch (IllegalArgumentException | MXNetException e) {
      InvalidObjectException invalid =
          new InvalidObjectException("Not a valid array: " + e.getMessage());
      invalid.initCause(e);
      throw invalid;
    }
  }

  private Object readResolve() throws InvalidObjectException {
    if (array == null) {
      throw new InvalidObjectException("Not a valid array: it has no data");
    }
    return array;
  }

  private static ArrayHandle readSparse(ObjectInputStream in, Layout layout) throws IOException {
    long[] indices = readLongs(in);
    long[] indptr = readLongs(in);
    ArrayHandle values = readElements(in, layout.storedValues(indices.length));
    try {
      return SparseParts.assemble(layout, values, indices, indptr);
    } finally {
      values.close();
    }
  }

  private static void writeElements(ObjectOutputStream out, ArrayHandle dense) throws IOException {
    dense.await();
    long bytes = dense.layout().bytes();
    int width = dense.layout().dtype().byteSize();
    byte[] chunk = new byte[(int) Math.min(bytes, CHUNK)];
    for (long done = 0; done < bytes; done += CHUNK) {
      long index = done / width;
      int length = (int) Math.min(bytes - done, CHUNK);
      dense.read(elements -> elements.readBytes(index, ByteBuffer.wrap(chunk, 0, length)));
      out.write(chunk, 0, length);
    }
  }

  // Memory is taken only as data arrives, so a short stream cannot claim gigabytes.
  private static ArrayHandle readElements(ObjectInputStream in, Layout layout) throws IOException {
    List<byte[]> chunks = new ArrayList<>();
    for (long left = layout.bytes(); left > 0; left -= CHUNK) {
      byte[] chunk = new byte[(int) Math.min(left, CHUNK)];
      in.readFully(chunk);
      chunks.add(chunk);
    }
    long perChunk = CHUNK / layout.dtype().byteSize();
    return ArrayHandle.create(
        layout,
        elements -> {
          for (int i = 0; i < chunks.size(); i++) {
            elements.writeBytes(i * perChunk, ByteBuffer.wrap(chunks.get(i)));
          }
        });
  }

  private static void writeLongs(ObjectOutputStream out, long[] values) throws IOException {
    out.writeInt(values.length);
    for (long value : values) {
      out.writeLong(value);
    }
  }

  private static long[] readLongs(ObjectInputStream in) throws IOException {
    int length = in.readInt();
    if (length < 0) {
      throw new InvalidObjectException("Not a valid array: a list has length " + length);
    }
    LongStream.Builder values = LongStream.builder();
    for (int i = 0; i < length; i++) {
      values.add(in.readLong());
    }
    return values.build().toArray();
  }
}
