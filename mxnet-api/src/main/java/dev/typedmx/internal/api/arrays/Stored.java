package dev.typedmx.internal.api.arrays;

import dev.typedmx.Device;
import dev.typedmx.internal.api.files.InputFile;
import dev.typedmx.internal.memory.ArrayHandle;
import java.io.IOException;
import java.util.Map;

/** An array whose place in a file is known, and which has no memory yet. It is read once. */
interface Stored {
  /** Makes the array, which has no owner yet. */
  ArrayHandle read(Device device) throws IOException;

  /** The name of an array that was saved without one, as NumPy would give it. */
  static String nameAt(int position) {
    return "arr_" + position;
  }

  /** Lists an array, unless that would hide another. */
  static <T> void add(Map<String, T> arrays, String name, T array) throws MalformedException {
    if (arrays.putIfAbsent(name, array) != null) {
      throw new MalformedException(
          "it has two arrays named "
              + InputFile.quote(name)
              + ". Save it again, with a name for each");
    }
  }
}
