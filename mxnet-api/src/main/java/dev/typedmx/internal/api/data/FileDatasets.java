package dev.typedmx.internal.api.data;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.io.ImageRecord;
import dev.typedmx.api.io.RecordFile;
import dev.typedmx.internal.api.files.InputFile;
import dev.typedmx.internal.api.pictures.ImageDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Datasets that read files. The library's record datasets share one reader for each thread,
 * whatever the file, and all of its image datasets accept a cut JPEG. So Java reads the bytes, and
 * {@link ImageDecoder} decodes them.
 */
public final class FileDatasets {
  private FileDatasets() {}

  /** Ends the builder of a dataset of raw records. */
  public static Dataset<NDArray> records(Scope scope, Path rec, Path idx) throws IOException {
    RecordFile file = RecordFile.open(rec, idx);
    return new CheckedDataset<>(scope, file.size(), (mx, i) -> mx.array(file.read((int) i)));
  }

  /** Ends the builder of a dataset of images and their labels. */
  public static Dataset<Pair> imageRecords(Scope scope, Path rec, Path idx, ImageColor color)
      throws IOException {
    return labelled(scope, RecordFile.open(rec, idx), color);
  }

  /** The images and labels of a file that is open. */
  public static Dataset<Pair> labelled(Scope scope, RecordFile file, ImageColor color) {
    return new CheckedDataset<>(scope, file.size(), (mx, i) -> item(mx, file, (int) i, color));
  }

  /** Ends the builder of a dataset of image files. */
  public static Dataset<NDArray> images(Scope scope, List<Path> images, ImageColor color)
      throws IOException {
    List<Path> files = List.copyOf(images);
    for (Path file : files) {
      InputFile.check(file);
    }
    return new CheckedDataset<>(
        scope,
        files.size(),
        (mx, i) -> {
          Path file = files.get((int) i);
          return ImageDecoder.decode(mx, Files.readAllBytes(file), color, file.toString());
        });
  }

  private static Pair item(Scope mx, RecordFile file, int position, ImageColor color)
      throws IOException {
    ImageRecord record = file.readImage(position);
    float[] labels = record.labels();
    byte[] image = record.image();
    if (image.length == 0) {
      throw new IOException(
          "%s: record %s has labels and no image. Leave it out with an index that does not list it, or with a dataset's range or subset"
              .formatted(file.describe(position), position));
    }
    return new Pair(
        ImageDecoder.decode(mx, image, color, file.describe(position)),
        labels.length == 1 ? mx.array(labels, Shape.of()) : mx.array(labels));
  }
}
