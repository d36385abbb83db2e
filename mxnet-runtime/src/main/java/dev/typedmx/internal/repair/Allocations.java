package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.call;
import static dev.typedmx.internal.repair.Binary.read;
import static dev.typedmx.internal.repair.Binary.write;

import java.nio.file.Path;
import java.util.function.LongConsumer;

/**
 * Makes a hopeless allocation fail and a failed one harmless, and makes one that is forgotten.
 *
 * <p>Some kernels write a little past their workspace, so each request for one gains 512 bytes and
 * a 256th.
 */
final class Allocations {
  private static final String SIZE_ABOVE_16_MB = "48 81 fa 00 00 00 01"; // cmp rdx, 1 << 24
  private static final long IMPOSSIBLE = 1L << 62;

  // Some kernels, such as tensorsolve's, write past their workspace. This adds size / 256 + 512:
  // mov rax, rsi; shr rax, 8; lea rsi, [rsi + rax + 512]
  private static final String ADD_SLACK = "48 89 f0 48 c1 e8 08 48 8d b4 06 00 02 00 00 ";
  // mov rax, [rdi + RESOURCE_SPACE]; cmp rsi, [rax + SPACE_SIZE]
  private static final String WORKSPACE_GROWS = "48 8b 47 18 48 3b 70 10";
  private static final long RESOURCE_SPACE = 0x18;
  private static final long SPACE_BLOCK = 0x08;
  private static final long SPACE_SIZE = 0x10;
  private static final long STORAGE_DIRECT_FREE = 0x18;

  // mov rax, [rdi] (the array's chunk); cmp qword [rax], 1 (its memory); cmc
  private static final String HAS_NO_MEMORY = "48 8b 07 48 83 38 01 f5";

  private Allocations() {}

  static void repair20(Binary binary) {
    refuseHopeless(binary.base() + 0xda35930);
    long getStorage = binary.symbol("_ZN5mxnet7Storage3GetEv");
    guardWorkspaces(
        binary.base() + 0xda3ff98,
        binary.symbol("_ZNK5mxnet8Resource18get_space_internalEmRKSs"),
        block -> {
          long storage = call(getStorage);
          call(read(read(storage) + STORAGE_DIRECT_FREE), storage, block);
        });
    allocateGradients(
        binary,
        binary.base() + 0xda1d650,
        binary.symbol("_ZN5mxnet7NDArray17UpdateDNNLMemDescERKN4dnnl6memory4descE"));
  }

  static void repair19(Binary binary) {
    refuseHopeless(binary.base() + 0x949c770);
    // This build has no pool, so a block goes straight back to the allocator.
    long freeSlot = binary.base() + 0x94a0468;
    guardWorkspaces(
        binary.base() + 0x9495be0,
        binary.symbol("_ZNK5mxnet8Resource18get_space_internalEm"),
        block -> call(read(freeSlot), read(block)));
    allocateGradients(
        binary,
        binary.base() + 0x9495af0,
        binary.symbol("_ZN5mxnet7NDArray19UpdateMKLDNNMemDescERKN4dnnl6memory4descE"));
  }

  private static void refuseHopeless(long memalignSlot) {
    // An allocator may be preloaded. A call, here with an invalid alignment, binds the right one.
    call(read(memalignSlot), 0, 3, 0);

    // Linux grants more than it has, and kills the process that then touches it. A size that it
    // does refuse makes the library empty its pool, try once more, and report an error.
    Detour.before(
        memalignSlot,
        read(memalignSlot),
        SIZE_ABOVE_16_MB,
        (out, alignment, size) -> size > new Headroom(Path.of("/")).bytes() ? IMPOSSIBLE : 0);
  }

  /** The library frees a workspace to make a larger one. If that fails, it keeps using the old. */
  private static void guardWorkspaces(long slot, long getSpace, LongConsumer free) {
    Detour.before(
        slot,
        getSpace,
        ADD_SLACK + WORKSPACE_GROWS,
        (resource, size, unused) -> {
          long space = read(resource + RESOURCE_SPACE);
          free.accept(space + SPACE_BLOCK);
          write(space + SPACE_BLOCK, 0);
          write(space + SPACE_SIZE, 0);
          return 0;
        });
  }

  /**
   * Deconvolution gives oneDNN the address of its weight's gradient before there is one, unless
   * that gradient is a variable's own. Only a scope without the overrides of MX records that call.
   */
  private static void allocateGradients(Binary binary, long slot, long describe) {
    long allocate = binary.symbol("_ZNK5mxnet7NDArray13CheckAndAllocEv");
    Detour.before(
        slot,
        describe,
        HAS_NO_MEMORY,
        (array, descriptor, unused) -> {
          call(allocate, array);
          return 0;
        });
  }
}
