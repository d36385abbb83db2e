package dev.typedmx.internal.repair;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.LongStream;

/** One of Apache's builds for Linux x86-64, as it is mapped into this process. */
record Binary(NativeLibrary library, long base) {
  private static final long BUILD_ID_OFFSET = 0x210;
  private static final int INFO_BASE = 1;
  private static final int INFO_NAME = 2;

  /** The library, if it is the build with this ID. */
  static Optional<Binary> recognize(NativeLibrary library, String buildId) {
    return describe(Pointer.nativeValue(library.getFunction("MXGetVersion")))
        .map(info -> new Binary(library, info[INFO_BASE]))
        .filter(binary -> binary.id(buildId.length() / 2).equals(buildId));
  }

  // This is within the first page, which every library has.
  private String id(int bytes) {
    return HexFormat.of().formatHex(new Pointer(base).getByteArray(BUILD_ID_OFFSET, bytes));
  }

  /** The symbol at an address, or "" if it has none. It is empty outside all libraries. */
  static Optional<String> nameAt(long address) {
    return describe(address)
        .map(info -> info[INFO_NAME] == 0 ? "" : new Pointer(info[INFO_NAME]).getString(0));
  }

  private static Optional<long[]> describe(long address) {
    long[] info = new long[4];
    int found =
        NativeLibrary.getProcess().getFunction("dladdr").invokeInt(new Object[] {address, info});
    return found == 0 ? Optional.empty() : Optional.of(info);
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
