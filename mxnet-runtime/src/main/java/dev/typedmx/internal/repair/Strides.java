package dev.typedmx.internal.repair;

/**
 * Keeps a row-major result from passing for a blocked one.
 *
 * <p>The stride of an axis of extent 1 moves no element, so oneDNN gives it any value: with one
 * pixel or one channel, channels-last and channels-first are the same layout. MXNet compares
 * strides, takes such a result for a foreign layout, and refuses its views or gives them no memory.
 * Batch normalization writes through a view, and does not check.
 */
final class Strides {
  static final long SLOT_20 = 0xda4dfa8;
  static final long SLOT_19 = 0x94a5e60;
  static final String CREATE_DATA_20 = "_ZN5mxnet7NDArray14CreateDNNLDataERKN4dnnl6memory4descE";
  static final String CREATE_DATA_19 = "_ZN5mxnet7NDArray16CreateMKLDNNDataERKN4dnnl6memory4descE";

  // The function takes two arguments, which leaves rcx and rdx free.
  private static final String TO_ROW_MAJOR =
      String.join(
          " ",
          "83 be 38 01 00 00 02 75 4a", // The descriptor is at rsi. Leave unless it is strided,
          "83 be a0 01 00 00 00 75 41", // with no inner blocks.
          "8b 0e b8 01 00 00 00 ff c9 78 1b", // For each axis from the last, with rax = 1:
          "48 8b 54 ce 08 48 83 fa 01 74 f1", // pass over an extent of 1,
          "48 3b 84 ce 40 01 00 00 75 21", // leave unless its stride is rax,
          "48 0f af c2 eb e1", // and multiply rax by its extent.
          "8b 0e b8 01 00 00 00 ff c9 78 10", // For each axis again:
          "48 89 84 ce 40 01 00 00", // its stride is rax,
          "48 0f af 44 ce 08 eb ec"); // which is multiplied by its extent.

  private Strides() {}

  static void repair(Binary binary, long slot, String createData) {
    Detour.through(binary.base() + slot, binary.symbol(createData), TO_ROW_MAJOR);
  }
}
