/** Carries Apache's CPU build of libmxnet 2.0 for Linux on x86-64. */
@SuppressWarnings("module") // The name ends in digits because the architecture's does.
module dev.typedmx.natives.mxnet20.linux.amd64 {
  requires dev.typedmx.runtime;

  provides dev.typedmx.spi.NativeBundle with
      dev.typedmx.natives.mxnet20.linux.amd64.Bundle;
}
