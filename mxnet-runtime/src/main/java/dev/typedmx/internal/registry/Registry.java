package dev.typedmx.internal.registry;

import static dev.typedmx.internal.c.Errors.check;
import static dev.typedmx.internal.c.Errors.checkNnvm;

import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import dev.typedmx.MXNetException.Kind;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.RegistryApi;
import dev.typedmx.internal.c.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads what the library has registered, in its own order. Call from a platform thread. */
public final class Registry {
  /** A declared input or parameter. */
  public record Argument(String name, String type, String description) {}

  /** What every registry says of an entry. */
  public record Entry(String name, String description, List<Argument> arguments) {}

  /** An operator. The key is of the parameter that holds the number of inputs, or empty. */
  public record Operator(Entry entry, String keyVarNumArgs) {}

  /** A function of the registry that came before operators. */
  public record LegacyFunction(
      Entry entry, int inputCount, int scalarCount, int outputCount, int typeMask) {}

  // struct LibFeature { const char* name; bool enabled; }
  private static final int FEATURE_BYTES = 16;

  private Registry() {}

  /** The names of the features that the library was built with. */
  public static List<String> enabledFeatures() {
    long[] array = {0};
    long[] count = {0};
    check(RegistryApi.MXLibInfoFeatures(array, count));
    List<String> names = new ArrayList<>();
    for (long i = 0; i < count[0]; i++) {
      Pointer feature = new Pointer(array[0] + i * FEATURE_BYTES);
      if (feature.getByte(Long.BYTES) != 0) {
        names.add(text(feature.getLong(0)));
      }
    }
    return names;
  }

  /** Every operator's name and aliases. */
  public static List<String> operatorNames() {
    // MXListAllOpNames makes an operator of each new legacy function, and aborts on Torch's.
    return names(RegistryApi::NNListAllOpNames);
  }

  public static Operator operator(String name) {
    long[] key = {0};
    InfoCall call =
        (handle, n, text, count, keys, types, texts) ->
            RegistryApi.MXSymbolGetAtomicSymbolInfo(
                handle, n, text, count, keys, types, texts, key, new long[1]);
    return new Operator(entry(call, operatorHandle(name)), text(key[0]));
  }

  /** Where the legacy functions are. */
  public static long[] legacyFunctionAddresses() {
    return list(RegistryApi::MXListFunctions);
  }

  /** What the registry says of a legacy function. */
  public static LegacyFunction legacyFunction(long function) {
    int[] use = {0};
    int[] scalars = {0};
    int[] mutate = {0};
    int[] mask = {0};
    check(RegistryApi.MXFuncDescribe(function, use, scalars, mutate, mask));
    InfoCall call =
        (handle, name, text, count, names, types, texts) ->
            RegistryApi.MXFuncGetInfo(handle, name, text, count, names, types, texts, new long[1]);
    return new LegacyFunction(entry(call, function), use[0], scalars[0], mutate[0], mask[0]);
  }

  /** The address that makes a kind of data iterator. */
  public static long iteratorCreator(String name) {
    return Arrays.stream(list(RegistryApi::MXListDataIters))
        .filter(handle -> entry(RegistryApi::MXDataIterGetIterInfo, handle).name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new MXNetException(Kind.NOT_IMPLEMENTED, "This libmxnet has no " + name, null));
  }

  /** The name under which this line has an operator that is called by the newest line's. */
  public static String registeredName(String operator) {
    String older = Libmxnet.line().olderName(operator);
    if (older.equals(operator)) {
      return operator;
    }
    List<String> registered = operatorNames();
    return registered.contains(older) && !registered.contains(operator) ? older : operator;
  }

  public static long operatorHandle(String name) {
    long[] handle = {0};
    checkNnvm(RegistryApi.NNGetOpHandle(name, handle));
    return handle[0];
  }

  /** The strings that a call lists. */
  static List<String> names(ListCall call) {
    int[] count = {0};
    long[] array = {0};
    checkNnvm(call.run(count, array));
    return texts(array[0], count[0]);
  }

  /** The entries of a registry, given its two functions. */
  public static List<Entry> entries(ListCall list, InfoCall info) {
    return Arrays.stream(list(list)).mapToObj(handle -> entry(info, handle)).toList();
  }

  private static long[] list(ListCall call) {
    int[] count = {0};
    long[] array = {0};
    check(call.run(count, array));
    return addresses(array[0], count[0]);
  }

  private static Entry entry(InfoCall call, long handle) {
    Scratch out = Scratch.of(48);
    long at = out.address;
    check(call.run(handle, at, at + 8, at + 16, at + 24, at + 32, at + 40));
    int count = out.memory.getInt(16);
    List<String> keys = texts(out.memory.getLong(24), count);
    List<String> typeStrings = texts(out.memory.getLong(32), count);
    List<String> documentation = texts(out.memory.getLong(40), count);
    List<Argument> arguments = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      arguments.add(new Argument(keys.get(i), typeStrings.get(i), documentation.get(i)));
    }
    return new Entry(
        text(out.memory.getLong(0)), text(out.memory.getLong(8)), List.copyOf(arguments));
  }

  private static List<String> texts(long array, int count) {
    return Arrays.stream(addresses(array, count)).mapToObj(Registry::text).toList();
  }

  private static long[] addresses(long array, int count) {
    return count == 0 ? new long[0] : new Pointer(array).getLongArray(0, count);
  }

  private static String text(long address) {
    return address == 0 ? "" : new Pointer(address).getString(0, "UTF-8");
  }

  /** A C function that gives an array and its length. */
  public interface ListCall {
    int run(int[] count, long[] array);
  }

  /** A C function that describes an entry. The addresses after the first receive its results. */
  public interface InfoCall {
    int run(long entry, long name, long doc, long count, long keys, long types, long docs);
  }
}
