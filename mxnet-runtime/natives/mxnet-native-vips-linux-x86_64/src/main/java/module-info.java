/** Carries libvips for Linux on x86-64. */
@SuppressWarnings("module") // The name ends in digits because the architecture's does.
module dev.typedmx.natives.vips.linux.amd64 {
  requires dev.typedmx.runtime;

  provides dev.typedmx.internal.load.VipsBundle with
      dev.typedmx.natives.vips.linux.amd64.Bundle;
}
