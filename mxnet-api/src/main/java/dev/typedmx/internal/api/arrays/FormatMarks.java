package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.typedmx.api.ArrayFormat;
import dev.typedmx.internal.api.files.InputFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Tells a format from the first bytes of a file. */
final class FormatMarks {
  /** How many bytes it takes, to name what is not a file of arrays too. */
  static final int LENGTH = 64;

  private FormatMarks() {}

  static ArrayFormat of(byte[] start) throws MalformedException {
    String text = new String(start, ISO_8859_1);
    long first = ByteBuffer.wrap(Arrays.copyOf(start, 8)).order(ByteOrder.LITTLE_ENDIAN).getLong();
    if (first == ParamsFormat.FILE) {
      return ArrayFormat.PARAMS;
    } else if (NpyHeader.isMarked(start)) {
      return ArrayFormat.NPY;
    } else if (text.startsWith("PK\3\4")
        || text.startsWith("PK\5\6")
        || text.startsWith("PK\6\6")) {
      return ArrayFormat.NPZ;
    }
    throw new MalformedException("it is not a .params, .npy or .npz file. " + guess(text));
  }

  private static String guess(String text) {
    if (text.isEmpty()) {
      return "It is empty";
    } else if (text.startsWith("\037\213")) {
      return "It is gzipped: unpack it, or load it through a GZIPInputStream";
    } else if (text.startsWith("version ") && text.contains("git-lfs")) {
      return "It is a Git LFS pointer: fetch the file with git lfs pull";
    } else if (text.stripLeading().startsWith("{")) {
      return "It looks like JSON, as a model's graph is";
    } else if (text.startsWith("\200")) {
      return "It looks like a Python pickle, which is never read";
    }
    return "It starts with " + InputFile.quote(text.replaceAll("[^ -~]", "?"));
  }
}
