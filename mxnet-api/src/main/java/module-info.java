import org.jspecify.annotations.NullMarked;

/** All of Apache MXNet as typed, documented Java. */
@NullMarked
@SuppressWarnings("module") // The exporter is built after this.
module dev.typedmx.api {
  requires transitive dev.typedmx.runtime;
  requires com.google.gson;
  requires de.siegmar.fastcsv;
  requires dev.typedmx.symbol;
  requires org.apache.commons.io;
  requires static transitive java.desktop;

  exports dev.typedmx.api;
  exports dev.typedmx.api.io;
  exports dev.typedmx.api.nn;
  exports dev.typedmx.api.ops;
  exports dev.typedmx.internal.api.export to
      dev.typedmx.onnx;
  exports dev.typedmx.internal.api.files to
      dev.typedmx.onnx;
  exports dev.typedmx.internal.api.inference to
      dev.typedmx.onnx;
}
