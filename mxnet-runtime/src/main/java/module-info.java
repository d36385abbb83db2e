import org.jspecify.annotations.NullMarked;

/** Loads Apache MXNet's native library, owns its handles and calls it safely. */
@NullMarked
// JNA names its module in its manifest, and the friends of the internal packages are built later.
@SuppressWarnings({"requires-automatic", "module"})
module dev.typedmx.runtime {
  requires com.sun.jna;
  requires static transitive org.jspecify;

  exports dev.typedmx;
  exports dev.typedmx.ffi;
  exports dev.typedmx.spi;
  exports dev.typedmx.internal.c to
      dev.typedmx.api,
      dev.typedmx.dumper;
  exports dev.typedmx.internal.call to
      dev.typedmx.api;
  exports dev.typedmx.internal.edge to
      dev.typedmx.api;
  exports dev.typedmx.internal.graph to
      dev.typedmx.api;
  exports dev.typedmx.internal.load to
      dev.typedmx.api,
      dev.typedmx.natives.vips.linux.aarch64,
      dev.typedmx.natives.vips.linux.amd64;
  exports dev.typedmx.internal.memory to
      dev.typedmx.api;
  exports dev.typedmx.internal.vips to
      dev.typedmx.api;
  exports dev.typedmx.internal.plugin to
      dev.typedmx.api,
      dev.typedmx.dumper;
  exports dev.typedmx.internal.registry to
      dev.typedmx.api,
      dev.typedmx.dumper;
  exports dev.typedmx.internal.value to
      dev.typedmx.api,
      dev.typedmx.onnx;

  uses dev.typedmx.internal.load.VipsBundle;
  uses dev.typedmx.spi.NativeBundle;
}
