package dev.typedmx.internal.registry;

import static dev.typedmx.internal.c.Errors.check;
import static dev.typedmx.internal.c.Errors.checkNnvm;

import dev.typedmx.MXNetException;
import dev.typedmx.MXNetException.Kind;
import dev.typedmx.internal.c.KeyValues;
import dev.typedmx.internal.c.SymbolApi;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A graph of one operator, which tells the operator's inputs and outputs without running it. Some
 * operators crash the process here, so use it only in one that may die, on a platform thread.
 */
public final class OperatorSymbol implements AutoCloseable {
  private final long handle;

  /** Has an operator parse its parameters. */
  public OperatorSymbol(String operator, Map<String, String> params) {
    long[] symbol = {0};
    try (KeyValues texts = new KeyValues(params)) {
      long creator = Registry.operatorHandle(operator);
      check(
          SymbolApi.MXSymbolCreateAtomicSymbol(
              creator, params.size(), texts.keys, texts.values, symbol));
    }
    handle = symbol[0];
  }

  /** Connects the inputs. */
  public void compose(List<String> names) {
    // The library would read the first output without looking for one.
    int[] outputCount = {0};
    checkNnvm(SymbolApi.MXSymbolGetNumOutputs(handle, outputCount));
    if (outputCount[0] == 0) {
      throw new MXNetException(Kind.GENERAL, "the operator has no outputs", null);
    }
    long[] variables = new long[names.size()];
    try {
      for (int i = 0; i < variables.length; i++) {
        variables[i] = NativeSymbols.variable(names.get(i));
      }
      // A node with no name puts no prefix on the names of its inputs and outputs.
      checkNnvm(SymbolApi.MXSymbolCompose(handle, "", variables.length, 0, variables));
    } finally {
      Arrays.stream(variables).forEach(NativeSymbols::free);
    }
  }

  /** The names of the connected inputs, in call order. */
  public List<String> inputs() {
    return NativeSymbols.inputNames(handle);
  }

  /** The names of the outputs that a call returns. */
  public List<String> outputs() {
    return Registry.names((n, names) -> SymbolApi.MXSymbolListOutputs(handle, n, names));
  }

  /** The names of the connected inputs that the operator says it overwrites. */
  public List<String> mutated() {
    return Registry.names((n, names) -> SymbolApi.MXSymbolListAuxiliaryStates(handle, n, names));
  }

  /** Frees the graph. */
  @Override
  public void close() {
    NativeSymbols.free(handle);
  }
}
