import org.jspecify.annotations.NullMarked;

/** All of Apache MXNet as typed, documented Java. */
@NullMarked
module dev.typedmx.api {
  requires transitive dev.typedmx.runtime;
  requires de.siegmar.fastcsv;
  requires static transitive java.desktop;

  exports dev.typedmx.api;
  exports dev.typedmx.api.io;
  exports dev.typedmx.api.ops;
}
