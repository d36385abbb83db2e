package dev.typedmx.natives.vips.linux.amd64;

import dev.typedmx.internal.load.VipsBundle;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** libvips for Linux on x86-64. */
public final class Bundle implements VipsBundle {
  /** Called by {@link java.util.ServiceLoader}. */
  public Bundle() {}

  @Override
  public String platform() {
    return "linux-x86_64";
  }

  @Override
  public @Nullable InputStream open(String name) {
    return Bundle.class.getResourceAsStream(name);
  }
}
