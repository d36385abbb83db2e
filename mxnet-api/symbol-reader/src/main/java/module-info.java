import org.jspecify.annotations.NullMarked;

/** Reads MXNet's symbol JSON, for the API and the annotation processor. It has no public API. */
@NullMarked
@SuppressWarnings("module") // The API is built after this.
module dev.typedmx.symbol {
  requires com.google.gson;
  requires org.apache.commons.io;
  requires static transitive org.jspecify;

  exports dev.typedmx.internal.symbol to
      dev.typedmx.api,
      dev.typedmx.onnx;

  opens dev.typedmx.internal.symbol to
      com.google.gson;
}
