import org.jspecify.annotations.NullMarked;

/** A command-line tool that writes what a libmxnet's registries say as JSON. */
@NullMarked
module dev.typedmx.dumper {
  requires com.google.gson;
  requires dev.typedmx.runtime;
  requires info.picocli;
  requires static org.jspecify;

  opens dev.typedmx.dumper to
      com.google.gson,
      info.picocli;
}
