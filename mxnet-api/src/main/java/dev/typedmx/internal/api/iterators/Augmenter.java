package dev.typedmx.internal.api.iterators;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.io.ImageRecord;
import dev.typedmx.internal.api.files.Frames;
import dev.typedmx.internal.edge.Dispatch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Has the library's image iterator crop, distort and normalize one batch.
 *
 * <p>That iterator crashes on a bad image, pads the last batch with other rows, and cannot be freed
 * before its end. So it is given a temporary file of exactly one batch, already decoded.
 */
final class Augmenter {
  private static final Set<String> DTYPES = Set.of("float32", "uint8", "int8");
  private static final int BMP_HEADER = 54;

  private final Map<String, String> parameters;

  Augmenter(Shape shape, Map<String, String> options) {
    if (shape.ndim() != 3 || (shape.get(0) != 1 && shape.get(0) != 3)) {
      throw new IllegalArgumentException(
          "dataShape must be (1 or 3 channels, height, width), but is " + shape);
    }
    if (!DTYPES.contains(options.getOrDefault("dtype", "float32"))) {
      throw new IllegalArgumentException("dtype must be FLOAT32, UINT8 or INT8");
    }
    // The library would write three channels into one.
    if (shape.get(0) == 1 && Double.parseDouble(options.getOrDefault("pca_noise", "0")) != 0) {
      throw new IllegalArgumentException("pcaNoise needs three channels");
    }
    parameters = new HashMap<>(options);
    parameters.put("data_shape", shape.toString());
    parameters.put("preprocess_threads", "1");
    parameters.put("device_id", "-1");
    parameters.put("verbose", "false");
  }

  NDArray apply(Scope mx, List<NDArray> images, int seed) {
    try (Folder folder = new Folder(Files.createTempDirectory("typedmx"))) {
      write(images, folder);
      Map<String, String> all = new HashMap<>(parameters);
      all.put("path_imgrec", folder.rec().toString());
      // Without an index, the library sets 64 MiB aside for reading.
      all.put("path_imgidx", folder.idx().toString());
      all.put("batch_size", Integer.toString(images.size()));
      all.put("seed_aug", Integer.toString(seed));
      return Dispatch.onlyBatch(mx, "ImageRecordIter", all);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write a batch to java.io.tmpdir: " + e, e);
    }
  }

  private static void write(List<NDArray> images, Folder folder) throws IOException {
    if (!folder.path().toString().matches("[\\p{Print}&&[^;?#]]*")) {
      throw new IOException("MXNet cannot open " + folder.path() + ". Use a plainer name");
    }
    StringBuilder index = new StringBuilder();
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(folder.rec()))) {
      long offset = 0;
      for (int i = 0; i < images.size(); i++) {
        index.append(i).append('\t').append(offset).append('\n');
        offset += Frames.write(out, ImageRecord.of(i, bitmap(images.get(i)), 0).toBytes());
      }
    }
    Files.writeString(folder.idx(), index);
  }

  /** The pixels as a 24-bit BMP file, which is not compressed and which every OpenCV reads. */
  private static byte[] bitmap(NDArray image) {
    int height = (int) image.shape().get(0);
    int width = (int) image.shape().get(1);
    int channels = (int) image.shape().get(2);
    int stride = (3 * width + 3) & ~3;
    byte[] file = new byte[Math.toIntExact(BMP_HEADER + (long) stride * height)];
    ByteBuffer header = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    header.put((byte) 'B').put((byte) 'M').putInt(file.length).putInt(0).putInt(BMP_HEADER);
    header.putInt(40).putInt(width).putInt(height).putShort((short) 1).putShort((short) 24);
    byte[] pixels = image.toRawBytes();
    for (int y = 0, from = 0; y < height; y++) {
      int to = BMP_HEADER + (height - 1 - y) * stride;
      for (int x = 0; x < width; x++, from += channels) {
        file[to++] = pixels[from + channels - 1];
        file[to++] = pixels[from + channels / 2];
        file[to++] = pixels[from];
      }
    }
    return file;
  }

  private record Folder(Path path) implements AutoCloseable {
    Path rec() {
      return path.resolve("batch.rec");
    }

    Path idx() {
      return path.resolve("batch.idx");
    }

    @Override
    public void close() throws IOException {
      Files.deleteIfExists(rec());
      Files.deleteIfExists(idx());
      Files.delete(path);
    }
  }
}
