package dev.typedmx.internal.api.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The pictures in a folder that has a folder for each class.
 *
 * @param labels for each file, the position of its class
 */
public record ClassFolders(List<String> classes, List<Path> files, List<Integer> labels) {
  // The last three cannot be decoded. They are listed so that they fail by name, and are not lost.
  private static final Pattern PICTURE =
      Pattern.compile("(?is).*\\.(jpe?g|jpe|jfif|png|gif|webp|tiff?|bmp|heic|heif|avif)");
  private static final Pattern LITTER =
      Pattern.compile("(?s)\\..*|__MACOSX|@eaDir|\\$RECYCLE\\.BIN|System Volume Information");

  /** Lists a folder, whose classes are those given, or else its folders by name. */
  public static ClassFolders list(Path root, @Nullable List<String> given) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new NoSuchFileException(root.toString(), null, "no such folder");
    }
    List<Path> folders = entries(root).stream().filter(Files::isDirectory).toList();
    ClassNames classes =
        new ClassNames(given != null ? given : folders.stream().map(ClassFolders::name).toList());
    List<Path> files = new ArrayList<>();
    List<Integer> labels = new ArrayList<>();
    for (Path folder : folders) {
      int label = classes.indexOf(name(folder));
      if (label < 0) {
        throw new IOException(folder + ": " + classes.unknown(name(folder)));
      }
      collect(folder, new ArrayList<>(List.of(root.toRealPath())), files);
      labels.addAll(Collections.nCopies(files.size() - labels.size(), label));
    }
    if (files.isEmpty()) {
      throw new IOException(
          root + ": no folder in it has a picture. Each class needs a folder, as in cats/1.jpg");
    }
    return new ClassFolders(classes.all(), List.copyOf(files), List.copyOf(labels));
  }

  private static void collect(Path folder, List<Path> above, List<Path> files) throws IOException {
    Path real = folder.toRealPath();
    if (above.contains(real)) {
      throw new FileSystemLoopException(folder + ": this links to a folder that holds it");
    }
    above.add(real);
    for (Path entry : entries(folder)) {
      if (Files.isDirectory(entry)) {
        collect(entry, above, files);
      } else if (PICTURE.matcher(name(entry)).matches()) {
        InputFile.check(entry);
        files.add(entry);
      }
    }
    above.remove(real);
  }

  /** In the order of their names' bytes, which no locale changes and Python's sorted also has. */
  private static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> all =
        Files.newDirectoryStream(folder, entry -> !LITTER.matcher(name(entry)).matches())) {
      all.forEach(entries::add);
    }
    Collections.sort(entries);
    return entries;
  }

  private static String name(Path entry) {
    return String.valueOf(entry.getFileName());
  }
}
