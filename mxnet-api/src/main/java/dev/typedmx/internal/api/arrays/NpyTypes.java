package dev.typedmx.internal.api.arrays;

import dev.typedmx.DType;
import dev.typedmx.internal.api.files.InputFile;
import java.util.regex.Pattern;

/** The dtypes, as the {@code descr} of an npy header names them. */
final class NpyTypes {
  // NumPy has no bfloat16. This is what MXNet writes, and NumPy reads it as a record of one field.
  private static final String BFLOAT16 = "[('bfloat16', '<u2')]";
  private static final Pattern BFLOAT16_FIELD = Pattern.compile("\\[\\('bfloat16','[<>=]u2'\\),?]");

  private NpyTypes() {}

  /** The Python literal. */
  static String descr(DType dtype) {
    return dtype == DType.BFLOAT16
        ? BFLOAT16
        : "'" + (dtype.byteSize() == 1 ? "|" : "<") + code(dtype) + "'";
  }

  /** Reads a string's content, or the text of a list of fields. */
  static DType parse(String descr) throws MalformedException {
    if (BFLOAT16_FIELD.matcher(descr.replace(" ", "").replace('"', '\'')).matches()) {
      return DType.BFLOAT16;
    }
    String code = descr.replaceFirst("^[<>|=]", "");
    for (DType dtype : DType.values()) {
      if (dtype != DType.BFLOAT16 && (code.equals(code(dtype)) || code.equals(dtype.numpyName()))) {
        return dtype;
      }
    }
    if (code.equals("?")) {
      return DType.BOOL;
    }
    throw new MalformedException("the dtype " + InputFile.quote(descr) + " " + refusal(code));
  }

  private static String code(DType dtype) {
    return dtype.numpyName().substring(0, 1) + dtype.byteSize();
  }

  private static String refusal(String code) {
    return switch (code.isEmpty() ? ' ' : code.charAt(0)) {
      case 'O' -> "holds pickled Python objects, which are never read. Save arrays of numbers";
      case '[', 'V' -> "is structured, and MXNet's arrays are not. Save each field as an array";
      case 'S', 'U', 'a' -> "holds strings, and MXNet's arrays cannot. Save only the numbers";
      case 'c' -> "is complex, and MXNet's arrays cannot be. Save x.real and x.imag";
      case 'M', 'm' -> "holds times, and MXNet's arrays cannot. Save x.astype('int64')";
      default -> "is not one that MXNet has. Convert the array with astype before saving it";
    };
  }
}
