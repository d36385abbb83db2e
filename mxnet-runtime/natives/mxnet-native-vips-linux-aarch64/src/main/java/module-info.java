/** Carries libvips for Linux on AArch64. */
@SuppressWarnings("module") // The name ends in digits because the architecture's does.
module dev.typedmx.natives.vips.linux.aarch64 {
  requires dev.typedmx.runtime;

  provides dev.typedmx.internal.load.VipsBundle with
      dev.typedmx.natives.vips.linux.aarch64.Bundle;
}
