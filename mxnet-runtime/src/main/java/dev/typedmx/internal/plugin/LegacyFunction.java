package dev.typedmx.internal.plugin;

import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.registry.Registry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** A function of the registry that came before operators. The library never frees one. */
public record LegacyFunction(long address, Registry.LegacyFunction declared) {
  private static final int ACCEPTS_EMPTY_OUTPUTS = 4;
  // An entry is at least this long, and its body starts within these bytes.
  private static final int ENTRY_BYTES = 96;

  private static final Map<String, LegacyFunction> FOUND = new ConcurrentHashMap<>();
  private static final Map<String, Path> REPLACED = new ConcurrentHashMap<>();

  public static LegacyFunction find(String name) {
    Path culprit = REPLACED.get(name);
    if (culprit != null) {
      throw new IllegalStateException(replaced(name, culprit));
    }
    if (!FOUND.containsKey(name)) {
      Libmxnet.load();
      QueueLock.usingRegistries(LegacyFunction::all).forEach(f -> FOUND.putIfAbsent(f.name(), f));
    }
    LegacyFunction function = FOUND.get(name);
    if (function == null) {
      throw new MXNetException(
          MXNetException.Kind.NOT_IMPLEMENTED,
          "MXNet %s has no function named %s. Load the library that has it with MX.loadLibrary."
              .formatted(Libmxnet.version(), name),
          null);
    }
    return function;
  }

  public String name() {
    return declared.entry().name();
  }

  /** The names of its scalars, in order; too few if it does not declare them all. */
  public List<String> scalarNames() {
    return declared.entry().arguments().stream()
        .filter(argument -> !argument.type().matches("(NDArray|Symbol).*"))
        .map(Registry.Argument::name)
        .limit(declared.scalarCount())
        .toList();
  }

  /** Whether it can make its own outputs. */
  public boolean allocates() {
    return (declared.typeMask() & ACCEPTS_EMPTY_OUTPUTS) != 0;
  }

  /** The bytes of each registry entry, which change if it is registered again. */
  static Map<String, ByteBuffer> states() {
    Map<String, ByteBuffer> states = new HashMap<>();
    for (LegacyFunction function : all()) {
      byte[] bytes = new Pointer(function.address).getByteArray(0, ENTRY_BYTES);
      states.put(function.name(), ByteBuffer.wrap(bytes));
    }
    return states;
  }

  /** Refuses a library that has replaced a function, which shows only once it is opened. */
  static void checkUnchanged(Map<String, ByteBuffer> before, Path opened) throws IOException {
    Map<String, ByteBuffer> after = states();
    before.forEach(
        (name, state) -> {
          if (!state.equals(after.get(name))) {
            REPLACED.put(name, opened);
          }
        });
    for (Map.Entry<String, Path> lost : REPLACED.entrySet()) {
      if (lost.getValue().equals(opened)) {
        throw new IOException(replaced(lost.getKey(), opened));
      }
    }
  }

  private static String replaced(String name, Path culprit) {
    return "%s has replaced the function %s. Rename it there, and start the program again."
        .formatted(culprit, name);
  }

  private static List<LegacyFunction> all() {
    return LongStream.of(Registry.legacyFunctionAddresses())
        .mapToObj(at -> new LegacyFunction(at, Registry.legacyFunction(at)))
        .toList();
  }
}
