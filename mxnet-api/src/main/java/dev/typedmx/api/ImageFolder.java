package dev.typedmx.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.io.ImageRecord;
import dev.typedmx.internal.api.files.ClassFolders;
import dev.typedmx.internal.api.pictures.ImageDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The dataset of a folder that has a folder of pictures for each class.
 *
 * <pre>{@code
 * ImageFolder train = ImageFolder.open(Path.of("pets/train")); // cat/1.jpg, dog/1.jpg, ...
 * ImageFolder test = ImageFolder.open(Path.of("pets/test"), train.classes());
 * }</pre>
 *
 * <p>An item is the pixels, as {@link MX#decodeImage(byte[])} gives them, and a float32 label with
 * no axis: the position of its class in {@link #classes()}. Items are in the order of their paths.
 *
 * <p>A file counts as a picture by its ending, in any case, and at any depth in its class's folder.
 * Other files, those beside the classes' folders, and hidden files and folders are passed over.
 */
public final class ImageFolder implements Dataset<Pair> {
  private final ClassFolders listing;
  private final ImageColor color;

  private ImageFolder(ClassFolders listing, ImageColor color) {
    this.listing = listing;
    this.color = color;
  }

  /**
   * {@return the pictures that a folder has now} Its classes are its folders, sorted by name.
   *
   * @param root holds a folder for each class
   * @throws IOException if it cannot be listed, or has no picture
   */
  public static ImageFolder open(Path root) throws IOException {
    return new ImageFolder(ClassFolders.list(root, null), ImageColor.RGB);
  }

  /**
   * {@return the pictures that a folder has now, labelled by these classes} A test set that lacks a
   * class then has the labels of its training set.
   *
   * @param root holds a folder for some or all of the classes
   * @param classes their names, in the order of their labels
   * @throws IOException if it cannot be listed, has no picture, or has a folder of another name
   */
  public static ImageFolder open(Path root, List<String> classes) throws IOException {
    return new ImageFolder(ClassFolders.list(root, List.copyOf(classes)), ImageColor.RGB);
  }

  /**
   * {@return the same pictures, decoded to other channels}
   *
   * @param color the channels, which are RGB at first
   */
  public ImageFolder withColor(ImageColor color) {
    return new ImageFolder(listing, requireNonNull(color, "color"));
  }

  /** {@return the classes' names, in the order of their labels} */
  public List<String> classes() {
    return listing.classes();
  }

  /** {@return each item's file} */
  public List<Path> files() {
    return listing.files();
  }

  /** {@return each item's label} */
  public List<Integer> labels() {
    return listing.labels();
  }

  /**
   * {@return an item's file, as it is, with its label, for a {@link
   * dev.typedmx.api.io.RecordWriter}} The picture is decoded once, so that a bad one fails while it
   * still has a name.
   *
   * @param position from 0 to less than the size; it is also the record's id
   * @throws IOException if the file is missing, cut, garbled or no picture
   */
  public ImageRecord record(int position) throws IOException {
    Path file = files().get(position);
    byte[] image = Files.readAllBytes(file);
    try (MX mx = MX.open()) {
      ImageDecoder.decode(mx, image, color, file.toString());
    }
    return ImageRecord.of(position, image, labels().get(position).floatValue());
  }

  @Override
  public long size() {
    return files().size();
  }

  @Override
  public Pair get(MX mx, long index) {
    return Dataset.of(size(), this::read).get(mx, index);
  }

  /** {@return a short description} */
  @Override
  public String toString() {
    return "ImageFolder of " + size() + " pictures in " + classes().size() + " classes";
  }

  private Pair read(MX mx, long index) throws IOException {
    Path file = files().get((int) index);
    return new Pair(
        ImageDecoder.decode(mx, Files.readAllBytes(file), color, file.toString()),
        mx.array(new float[] {labels().get((int) index)}, Shape.of()));
  }
}
