package dev.typedmx.spi;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A build of libmxnet that an artifact carries, found by {@link java.util.ServiceLoader}.
 *
 * <p>Its files are {@code libmxnet.so}, the libraries that must lie beside it, and {@code
 * index.txt}. The index has a line for each library: SHA-256 in hexadecimal, size in bytes and
 * name, with single spaces between. A line that starts with {@code #} is a comment.
 */
public interface NativeBundle {
  /** {@return the MXNet release line, such as {@code 2.0}} */
  String line();

  /** {@return the operating system and CPU, such as {@code linux-x86_64}} */
  String platform();

  /**
   * Opens one of the bundle's files.
   *
   * @param name the file's name, without a folder
   * @return its bytes, for the caller to close, or null if there is no such file
   */
  @Nullable InputStream open(String name);
}
