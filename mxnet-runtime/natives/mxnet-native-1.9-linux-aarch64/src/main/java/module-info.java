/** Carries Apache's CPU build of libmxnet 1.9 for Linux on AArch64. */
@SuppressWarnings("module") // The name ends in digits because the architecture's does.
module dev.typedmx.natives.mxnet19.linux.aarch64 {
  requires dev.typedmx.runtime;

  provides dev.typedmx.spi.NativeBundle with
      dev.typedmx.natives.mxnet19.linux.aarch64.Bundle;
}
