package dev.typedmx.internal.api.iterators;

import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.data.Loader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over text files, which are read a batch at a time. */
abstract class TextPass implements Loader.Pass<Pair> {
  /** A file's length when it was checked. */
  record Stamp(Path file, long length) {
    static Stamp of(Path file) throws IOException {
      return new Stamp(file, Files.size(file));
    }
  }

  static final String CHANGED = "the file has changed since the iterator was built";

  private final Extent extent;
  private final List<Stamp> stamps;
  private final List<Closeable> open = new ArrayList<>();
  private long done;

  TextPass(Extent extent, List<Stamp> stamps) {
    this.extent = extent;
    this.stamps = stamps;
  }

  /** Reads so many rows, and gives what makes them a batch. The first call opens the files. */
  abstract Function<Scope, Pair> read(int count) throws IOException;

  final <C extends Closeable> C closedAtEnd(C file) {
    open.add(file);
    return file;
  }

  @Override
  public final @Nullable Function<Scope, Pair> next() {
    int count = (int) Math.min(extent.batchSize(), extent.rows() - done);
    if (count == 0) {
      return null;
    }
    try {
      for (Stamp stamp : done == 0 ? stamps : List.<Stamp>of()) {
        if (!stamp.equals(Stamp.of(stamp.file()))) {
          throw new IOException(stamp.file() + ": " + CHANGED);
        }
      }
      done += count;
      return read(count);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public final void end(boolean early) {
    for (Closeable file : open) {
      try {
        file.close();
      } catch (IOException ignored) {
        // It was only read, so nothing is lost.
      }
    }
  }
}
