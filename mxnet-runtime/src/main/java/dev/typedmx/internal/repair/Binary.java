package dev.typedmx.internal.repair;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.LongStream;

/** One of Apache's builds for Linux x86-64, as it is mapped into this process. */
record Binary(NativeLibrary library, long base) {
  private static final long BUILD_ID_OFFSET = 0x210;

  /** The library, if it is the build with this ID. */
  static Optional<Binary> recognize(NativeLibrary library, String buildId) {
    try (Memory info = new Memory(4L * Long.BYTES)) {
      Object[] arguments = {library.getFunction("MXGetVersion"), info};
      if (NativeLibrary.getProcess().getFunction("dladdr").invokeInt(arguments) == 0) {
        return Optional.empty();
      }
      long base = info.getLong(Long.BYTES); // dli_fbase
      // This is within the first page, which every library has.
      byte[] id = new Pointer(base).getByteArray(BUILD_ID_OFFSET, buildId.length() / 2);
      return HexFormat.of().formatHex(id).equals(buildId)
          ? Optional.of(new Binary(library, base))
          : Optional.empty();
    }
  }

  /** The address of a function or variable of the library, or of one that it links. */
  long symbol(String name) {
    return Pointer.nativeValue(library.getGlobalVariableAddress(name));
  }

  /** Calls a function that takes words and throws nothing. */
  static long call(long function, long... arguments) {
    return Function.getFunction(new Pointer(function))
        .invokeLong(LongStream.of(arguments).boxed().toArray());
  }

  static long read(long address) {
    return new Pointer(address).getLong(0);
  }

  static void write(long address, long word) {
    new Pointer(address).setLong(0, word);
  }

  /** The addresses of the elements of a {@code std::vector}. */
  static LongStream elements(long vector, int elementBytes) {
    long end = read(vector + Long.BYTES);
    return LongStream.iterate(read(vector), at -> at < end, at -> at + elementBytes);
  }
}
