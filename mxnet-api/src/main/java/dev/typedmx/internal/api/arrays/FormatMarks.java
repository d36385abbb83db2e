package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.typedmx.api.ArrayFormat;
import dev.typedmx.internal.api.files.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Tells a format from the first bytes of a file. */
final class FormatMarks {
  /** How many bytes it takes, to name what is not a file of arrays too. */
  static final int LENGTH = 64;

  static final String OTHER_JSON = "It looks like JSON, as a model's graph is";

  // It may have a byte order mark, and in UTF-16 each character comes with a NUL.
  private static final Pattern JSON =
      Pattern.compile("\\s*\\{[^\0]*|(\357\273\277|\377\376|\376\377)[\\s\0]*\\{(?s).*");

  // Any length of header counts, so that one that is too long can be called so.
  private static final Pattern SAFETENSORS = Pattern.compile("(?s)(?![ -~\\s]{8}).{8}\\s*\\{.*");

  private FormatMarks() {}

  static byte[] start(Content content) throws IOException {
    int length = (int) Math.min(content.size(), LENGTH);
    return content.cursor(0, length).bytes(length);
  }

  /** Whether it is a JSON object, as the index of a sharded checkpoint is. */
  static boolean isJson(byte[] start) {
    return JSON.matcher(new String(start, ISO_8859_1)).matches();
  }

  static ArrayFormat of(byte[] start) throws MalformedException {
    String text = new String(start, ISO_8859_1);
    long first = ByteBuffer.wrap(Arrays.copyOf(start, 8)).order(ByteOrder.LITTLE_ENDIAN).getLong();
    boolean safetensors = SAFETENSORS.matcher(text).matches() && !isJson(start);
    // The mark of a .params file is also a length that a header may have.
    if (first == ParamsFormat.FILE && !safetensors) {
      return ArrayFormat.PARAMS;
    } else if (NpyHeader.isMarked(start)) {
      return ArrayFormat.NPY;
    } else if (safetensors) {
      return ArrayFormat.SAFETENSORS;
    } else if (text.startsWith("PK\3\4")
        || text.startsWith("PK\5\6")
        || text.startsWith("PK\6\6")) {
      return ArrayFormat.NPZ;
    }
    throw unknown(guess(text));
  }

  static MalformedException unknown(String guess) {
    return new MalformedException("it is not a .params, .npy, .npz or .safetensors file. " + guess);
  }

  private static String guess(String text) {
    if (text.isEmpty()) {
      return "It is empty";
    } else if (text.startsWith("\037\213")) {
      return "It is gzipped: unpack it, or load it through a GZIPInputStream";
    } else if (text.startsWith("version ") && text.contains("git-lfs")) {
      return "It is a Git LFS pointer: fetch the file with git lfs pull";
    } else if (JSON.matcher(text).matches()) {
      return OTHER_JSON + ". If it is the index of a sharded checkpoint, load it from its Path";
    } else if (text.matches("(?s).{4}\0{4}")) {
      return "It may be a safetensors file that was cut short";
    } else if (text.startsWith("\200")) {
      return "It looks like a Python pickle, which is never read";
    }
    return "It starts with " + InputFile.quote(text.replaceAll("[^ -~]", "?"));
  }
}
