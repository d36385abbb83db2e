package dev.typedmx.internal.plugin;

import static dev.typedmx.internal.c.Errors.check;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.RegistryApi;
import dev.typedmx.internal.load.Extension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A library built with {@code lib_api.cc}, read through its own functions. {@code MXLoadLib} would
 * replace an operator of the same name, and stop halfway at an incomplete one.
 */
final class OperatorLibrary {
  private static final int API_VERSION = 11;

  // The results of _opRegGet that matter here, by position.
  private static final int RESULTS = 16;
  private static final int NAME = 0;
  private static final int IS_SUBGRAPH = 1;
  private static final int FORWARD_COUNT = 4;
  private static final int BACKWARD_COUNT = 7;
  private static final int STATE_COUNT = 10;
  private static final int PARSE_ATTRS = 11;
  private static final int INFER_TYPE = 12;
  private static final int INFER_SHAPE = 14;

  private final Path file;
  private final Extension library;

  OperatorLibrary(Path file, Extension library) {
    this.file = file;
    this.library = library;
  }

  /** The names that it would register, those of gradients included. */
  List<String> names() throws IOException {
    int version = function("_opVersion").invokeInt(new Object[0]);
    if (version != API_VERSION) {
      throw new IOException(
          ("%s was built with version %s of lib_api.h, and MXNet %s takes version %s. Compile it"
                  + " with that MXNet's lib_api.h and lib_api.cc.")
              .formatted(file, version, Libmxnet.version(), API_VERSION));
    }
    List<String> names = new ArrayList<>();
    int count = function("_opRegSize").invokeInt(new Object[0]);
    for (int i = 0; i < count; i++) {
      long[] entry = entry(i);
      String name = new Pointer(entry[NAME]).getString(0, "UTF-8");
      checkComplete(name, entry);
      names.add(name);
      if (entry[BACKWARD_COUNT] != 0 || entry[STATE_COUNT] != 0) {
        names.add("_backward_" + name);
      }
    }
    return names;
  }

  void register() throws IOException {
    try {
      check(RegistryApi.MXLoadLib(file.toString(), 0, new long[1]));
    } catch (MXNetException e) {
      throw new IOException("MXNet refuses " + file + ": " + e.getMessage(), e);
    }
  }

  private long[] entry(int index) throws IOException {
    try (Memory results = new Memory(RESULTS * Long.BYTES)) {
      // An int fills half of its place.
      results.clear();
      function("_opRegGet")
          .invokeVoid(
              IntStream.rangeClosed(0, RESULTS)
                  .<Object>mapToObj(i -> i == 0 ? index : results.share((i - 1L) * Long.BYTES))
                  .toArray());
      return results.getLongArray(0, RESULTS);
    }
  }

  private void checkComplete(String name, long[] entry) throws IOException {
    boolean stateful = entry[STATE_COUNT] != 0;
    if (entry[IS_SUBGRAPH] != 0) {
      require(stateful, name, "setCreateOpState");
    } else {
      require(entry[PARSE_ATTRS] != 0, name, "setParseAttrs");
      require(entry[INFER_TYPE] != 0, name, "setInferType");
      require(entry[INFER_SHAPE] != 0, name, "setInferShape");
      require(stateful || entry[FORWARD_COUNT] != 0, name, "setForward");
    }
  }

  private void require(boolean present, String name, String setter) throws IOException {
    if (!present) {
      throw new IOException(
          "The operator %s of %s is incomplete. Add %s to its REGISTER_OP."
              .formatted(name, file, setter));
    }
  }

  private Function function(String name) throws IOException {
    Function function = library.function(name);
    if (function == null) {
      throw new IOException(
          file + " has no function " + name + ". Compile it together with MXNet's lib_api.cc.");
    }
    return function;
  }
}
