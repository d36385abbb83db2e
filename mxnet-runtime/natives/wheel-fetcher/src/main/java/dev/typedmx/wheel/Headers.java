package dev.typedmx.wheel;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A wheel's C++ headers and sources in a folder, against which tests compile their plugins. */
record Headers(Wheel wheel, Path folder) {
  private static final Pattern SOURCE =
      Pattern.compile("mxnet/((?:include|src)/[\\w/-]+\\.(?:h|hpp|cc))");

  boolean isCurrent() throws IOException {
    return Files.exists(stamp()) && Files.readString(stamp()).equals(wheel.sha256());
  }

  void extract(Path wheelFile) throws IOException {
    Files.createDirectories(folder);
    Files.deleteIfExists(stamp());
    try (ZipFile zip = new ZipFile(wheelFile.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Matcher source = SOURCE.matcher(entry.getName());
        if (source.matches()) {
          Path file = folder.resolve(source.group(1));
          Files.createDirectories(file.resolveSibling(""));
          try (InputStream in = zip.getInputStream(entry)) {
            Files.copy(in, file, REPLACE_EXISTING);
          }
        }
      }
    }
    Files.writeString(stamp(), wheel.sha256());
  }

  private Path stamp() {
    return folder.resolve("wheel.sha256");
  }
}
