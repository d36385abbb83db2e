package dev.typedmx.internal.load;

import dev.typedmx.spi.NativeBundle;

/**
 * A bundle of {@code libvips.so}. It is a service of its own, so that a shaded jar that does not
 * merge lists of services still has both this and libmxnet.
 */
public interface VipsBundle extends NativeBundle {
  @Override
  default String line() {
    return "vips";
  }
}
