package dev.typedmx.natives.mxnet19.linux.aarch64;

import dev.typedmx.spi.NativeBundle;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** MXNet 1.9 for Linux on AArch64. */
public final class Bundle implements NativeBundle {
  /** Called by {@link java.util.ServiceLoader}. */
  public Bundle() {}

  @Override
  public String line() {
    return "1.9";
  }

  @Override
  public String platform() {
    return "linux-aarch64";
  }

  @Override
  public @Nullable InputStream open(String name) {
    return Bundle.class.getResourceAsStream(name);
  }
}
