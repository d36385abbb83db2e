package dev.typedmx.internal.load;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.file.Path;
import java.util.Map;

/**
 * Has the kernel refuse new handlers for SIGBUS, SIGFPE and SIGSEGV while an unchanged library
 * loads. The JVM needs its own at every instant, so saving and restoring them is not enough.
 *
 * <p>A seccomp filter cannot be removed and passes to new threads, so it goes on a thread that does
 * nothing but open the file; MXNet's engine starts its threads later, from others. At exit the
 * library's destructors restore what {@code signal} returned. That is {@code SIG_ERR}, which the C
 * library rejects, so the handlers survive then too.
 */
final class SignalFilter {
  private static final int PR_SET_SECCOMP = 22;
  private static final int PR_SET_NO_NEW_PRIVS = 38;
  private static final long SECCOMP_MODE_FILTER = 2;

  private static final int LOAD = 0x20;
  private static final int JUMP_IF_EQUAL = 0x15;
  private static final int RETURN = 0x06;
  private static final int ALLOW = 0x7fff0000;
  private static final int FAIL_WITH_EPERM = 0x00050001;

  private record Abi(int auditArch, int rtSigaction) {}

  private static final Map<String, Abi> ABIS =
      Map.of("x86_64", new Abi(0xc000003e, 13), "aarch64", new Abi(0xc00000b7, 134));

  private SignalFilter() {}

  /** Runs the step that opens a file under the filter, or refuses the file if there can be none. */
  static void around(Path file, Runnable open) {
    Abi abi = ABIS.get(Host.cpu());
    if (abi == null) {
      throw unavailable(file, "no filter is written for " + Host.cpu());
    }
    // JNA starts threads on first use, so it is used here first, where they inherit nothing.
    Function prctl = NativeLibrary.getProcess().getFunction("prctl");
    long[] program = program(abi);
    try (Memory memory = new Memory(Long.BYTES * (2L + program.length))) {
      // A struct sock_fprog, followed by the instructions that it points to.
      memory.setLong(0, program.length);
      memory.setLong(8, Pointer.nativeValue(memory) + 16);
      memory.write(16, program, 0, program.length);
      Object[] noNewPrivileges = {PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L};
      Object[] filter = {PR_SET_SECCOMP, SECCOMP_MODE_FILTER, memory, 0L, 0L};
      OtherThread.call(
          "mxnet-open",
          () -> {
            if (prctl.invokeInt(noNewPrivileges) != 0 || prctl.invokeInt(filter) != 0) {
              throw unavailable(file, "prctl failed with errno " + Native.getLastError());
            }
            open.run();
            return file;
          });
    }
  }

  private static long[] program(Abi abi) {
    return new long[] {
      instruction(LOAD, 4, 0, 0), // seccomp_data.arch
      instruction(JUMP_IF_EQUAL, abi.auditArch, 0, 6),
      instruction(LOAD, 0, 0, 0), // seccomp_data.nr
      instruction(JUMP_IF_EQUAL, abi.rtSigaction, 0, 4),
      instruction(LOAD, 16, 0, 0), // seccomp_data.args[0]
      instruction(JUMP_IF_EQUAL, 7, 3, 0), // SIGBUS
      instruction(JUMP_IF_EQUAL, 8, 2, 0), // SIGFPE
      instruction(JUMP_IF_EQUAL, 11, 1, 0), // SIGSEGV
      instruction(RETURN, ALLOW, 0, 0),
      instruction(RETURN, FAIL_WITH_EPERM, 0, 0),
    };
  }

  /** A little-endian {@code struct sock_filter}. */
  private static long instruction(long code, long operand, long skipIfTrue, long skipIfFalse) {
    return code | skipIfTrue << 16 | skipIfFalse << 24 | operand << 32;
  }

  private static UnsatisfiedLinkError unavailable(Path file, String reason) {
    return new UnsatisfiedLinkError(
        ("%s would replace the JVM's signal handlers, and seccomp, which prevents that, is not"
                + " available (%s). Use the bundled library, or build MXNet with"
                + " -DUSE_SIGNAL_HANDLER=OFF.")
            .formatted(file, reason));
  }
}
