package dev.typedmx.internal.repair;

/**
 * Keeps batch normalization from writing to a null pointer.
 *
 * <p>With one pixel or one channel, channels-last and channels-first are the same layout. oneDNN
 * knows that, and its cache answers a request for one with the primitive that it made for the
 * other. MXNet compares strides, takes the answer for a foreign layout, and gives a view no memory
 * for it. Batch normalization writes through a view unless it is on the second of four axes, and
 * does not check.
 */
final class Strides {
  private static final long CREATE_DATA_SLOT = 0xda4dfa8;
  private static final String CREATE_DATA =
      "_ZN5mxnet7NDArray14CreateDNNLDataERKN4dnnl6memory4descE";

  // It changes only the strides of axes of extent 1, on which no element's address depends.
  private static final String TO_CHANNELS_FIRST =
      String.join(
          " ",
          "83 3e 04 75 45", // The descriptor is at rsi. Leave unless it has four axes,
          "83 be 38 01 00 00 02 75 3c", // is strided,
          "83 be a0 01 00 00 00 75 33", // has no inner blocks,
          "b8 01 00 00 00 48 39 46 18 75 28", // and extents[2] is 1.
          "48 39 46 20 75 0e", // If extents[3] is 1,
          "48 89 86 50 01 00 00 48 89 86 58 01 00 00", // strides[2] = strides[3] = 1.
          "48 39 46 10 75 0e", // If extents[1] is 1,
          "48 8b 86 50 01 00 00 48 89 86 48 01 00 00"); // strides[1] = strides[2].

  private Strides() {}

  static void repair(Binary binary) {
    Detour.through(binary.base() + CREATE_DATA_SLOT, binary.symbol(CREATE_DATA), TO_CHANNELS_FIRST);
  }
}
