import org.jspecify.annotations.NullMarked;

/** Exports models to ONNX. */
@NullMarked
@SuppressWarnings("requires-automatic") // Protobuf names its module in its manifest.
module dev.typedmx.onnx {
  requires transitive dev.typedmx.api;
  requires com.google.gson;
  requires com.google.protobuf;
  requires dev.typedmx.symbol;

  exports dev.typedmx.onnx;

  opens dev.typedmx.internal.onnx.export to
      com.google.gson;
  opens dev.typedmx.internal.onnx.graph to
      com.google.gson;
}
