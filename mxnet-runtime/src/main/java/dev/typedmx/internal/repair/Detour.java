package dev.typedmx.internal.repair;

import com.sun.jna.CallbackProxy;
import com.sun.jna.CallbackReference;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Redirects the library's calls to one function, by changing that function's slot in the library's
 * table of addresses. No code of the library changes.
 */
final class Detour implements CallbackProxy {
  private static final long PAGE_BYTES = 4096;
  private static final long READ_WRITE = 3;
  private static final long READ_EXECUTE = 5;
  private static final long PRIVATE_ANONYMOUS = 0x22;

  // JNA frees a callback that is unreachable.
  private static final List<Detour> INSTALLED = new CopyOnWriteArrayList<>();

  /** Sees a call's first three arguments. */
  interface Handler {
    /** Returns bits to set in the third argument. JNA makes that none if the handler fails. */
    long handle(long first, long second, long third);
  }

  private final Handler handler;

  private Detour(Handler handler) {
    this.handler = handler;
  }

  /** Has the handler run in place of the function. */
  static void instead(long slot, Handler handler) {
    Binary.write(slot, address(handler));
  }

  /**
   * Has the handler run before a function of at most five words, but only when a comparison comes
   * out as "above". Entering Java takes microseconds, so the comparison is x86-64 code, given in
   * hex. It may change {@code rax}. It gives false if the system forbids generated code.
   */
  static boolean before(long slot, long function, String comparison, Handler handler) {
    ByteBuffer code = page();
    code.put(hex(comparison));
    code.put(hex("76 1b")); // jbe to the last line
    code.put(hex("57 56 52 51 41 50")); // push rdi, rsi, rdx, rcx, r8
    code.put(hex("48 b8")).putLong(address(handler)).put(hex("ff d0")); // call handler
    code.put(hex("41 58 59 5a 5e 5f")); // pop r8, rcx, rdx, rsi, rdi
    code.put(hex("48 09 c2")); // or rdx, rax
    return install(slot, function, code);
  }

  /** Has some x86-64 code, given in hex, run before a function. It may change {@code rax}. */
  static boolean through(long slot, long function, String prologue) {
    return install(slot, function, page().put(hex(prologue)));
  }

  /** Lets a slot be changed that the loader has made read-only, as it does tables of methods. */
  static void unprotect(long slot) {
    if ((int) system("mprotect", slot & -PAGE_BYTES, PAGE_BYTES, READ_WRITE) != 0) {
      throw new IllegalStateException("The system does not let libmxnet be repaired in memory");
    }
  }

  /** An address in hex, as an instruction holds it. */
  static String word(long address) {
    return HexFormat.ofDelimiter(" ")
        .formatHex(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(address).array());
  }

  private static ByteBuffer page() {
    return ByteBuffer.allocate((int) PAGE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static boolean install(long slot, long function, ByteBuffer code) {
    // A jump leaves no frame of ours for a C++ exception to unwind.
    code.put(hex("48 b8")).putLong(function).put(hex("ff e0")); // jmp function

    long page = system("mmap", 0, PAGE_BYTES, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
    if (page == -1) {
      return false;
    }
    new Pointer(page).getByteBuffer(0, PAGE_BYTES).put(code.flip());
    if ((int) system("mprotect", page, PAGE_BYTES, READ_EXECUTE) != 0) {
      return false;
    }
    Binary.write(slot, page);
    return true;
  }

  private static long address(Handler handler) {
    Detour detour = new Detour(handler);
    INSTALLED.add(detour);
    return Pointer.nativeValue(CallbackReference.getFunctionPointer(detour));
  }

  private static byte[] hex(String bytes) {
    return HexFormat.ofDelimiter(" ").parseHex(bytes);
  }

  private static long system(String name, long... arguments) {
    return Binary.call(
        Pointer.nativeValue(NativeLibrary.getProcess().getFunction(name)), arguments);
  }

  @Override
  public Object callback(Object[] arguments) {
    return handler.handle((Long) arguments[0], (Long) arguments[1], (Long) arguments[2]);
  }

  @Override
  public Class<?>[] getParameterTypes() {
    return new Class<?>[] {long.class, long.class, long.class};
  }

  @Override
  public Class<?> getReturnType() {
    return long.class;
  }
}
