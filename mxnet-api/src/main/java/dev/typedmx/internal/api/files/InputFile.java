package dev.typedmx.internal.api.files;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Opens the files that data is read from. */
public final class InputFile {
  static final int LONGEST_LINE = 1 << 26;

  /** Reading a line can take eight bytes of the heap for each character. */
  static final int MAX_LINE = (int) Math.min(LONGEST_LINE, Runtime.getRuntime().maxMemory() / 16);

  private static final int BUFFER = 1 << 16;

  private InputFile() {}

  /** Throws unless there is a file, which can be read more than once. */
  public static void check(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new NoSuchFileException(file.toString(), null, "no such file");
    }
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + ": this is a folder or a device, and a file is needed");
    }
  }

  /** The bytes, unpacked if the file is gzipped. */
  static InputStream bytes(Path file) throws IOException {
    check(file);
    InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER);
    try {
      return peek(in) == 0x1F8B ? new BufferedInputStream(new GZIPInputStream(in), BUFFER) : in;
    } catch (IOException e) {
      in.close();
      throw new IOException(file + ", offset 0: " + e, e);
    }
  }

  /**
   * The text, which fails at a line of more than {@code maxLine} characters. A byte order mark
   * outranks the charset. Bytes that are not of it are replaced, and so make no number and no name.
   */
  static BufferedReader text(Path file, Charset charset, int maxLine) throws IOException {
    InputStream in = bytes(file);
    try {
      BOMInputStream unmarked =
          BOMInputStream.builder()
              .setInputStream(in)
              .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
              .get();
      String name = requireNonNullElse(unmarked.getBOMCharsetName(), charset.name());
      return new BufferedReader(new ShortLines(new InputStreamReader(unmarked, name), maxLine));
    } catch (IOException e) {
      in.close();
      throw new IOException(file + ", line 1: " + e, e);
    }
  }

  /** The next line, which has this number, or null at the end. */
  static @Nullable String line(Path file, BufferedReader text, long number) throws IOException {
    try {
      return text.readLine();
    } catch (IOException e) {
      throw new IOException(file + ", line " + number + " or later: " + e.getMessage(), e);
    }
  }

  /** What follows the last line break, as something does in most files that were cut. */
  static String unendedLine(Path file) throws IOException {
    StringBuilder line = new StringBuilder();
    char[] chunk = new char[BUFFER];
    try (BufferedReader text = text(file, StandardCharsets.UTF_8, MAX_LINE)) {
      for (int count = text.read(chunk); count >= 0; count = text.read(chunk)) {
        int start = count;
        while (start > 0 && chunk[start - 1] != '\n' && chunk[start - 1] != '\r') {
          start--;
        }
        if (start > 0) {
          line.setLength(0);
        }
        line.append(chunk, start, count - start);
      }
    }
    return line.toString();
  }

  static IOException atLine(Path file, long line, String problem) {
    return new IOException(file + ", line " + line + ": " + problem);
  }

  static IOException atOffset(Path file, long offset, String problem) {
    return new IOException(file + ", offset " + offset + ": " + problem);
  }

  /** Text from a file, fit for a message. */
  public static String quote(String text) {
    String start = text.length() > 40 ? text.substring(0, 40) + "..." : text;
    return '"' + start.replaceAll("\\p{Cntrl}", " ") + '"';
  }

  private static int peek(InputStream in) throws IOException {
    in.mark(2);
    int pair = in.read() << 8 | in.read();
    in.reset();
    return pair;
  }
}
