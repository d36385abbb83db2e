package dev.typedmx.internal.repair;

import com.sun.jna.NativeLibrary;
import java.util.Optional;

/** The way into this package. */
public final class Repairs {
  private Repairs() {}

  /**
   * Repairs a library before its first call, if it is the known build. When another class loader
   * has done so already, this one's repairs take over.
   *
   * @param library the library
   * @return what then holds its kernels' errors
   */
  public static Optional<Quarantine> apply(NativeLibrary library) {
    Optional<Binary> binary = Binary.recognize(library);
    binary.ifPresent(Allocations::repair);
    binary.ifPresent(Strides::repair);
    return binary.map(Quarantine::install);
  }
}
