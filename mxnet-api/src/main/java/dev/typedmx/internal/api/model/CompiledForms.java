package dev.typedmx.internal.api.model;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.model.GraphVariants.Variant;
import dev.typedmx.internal.graph.CachedOp;
import dev.typedmx.internal.graph.NativeGraph;
import dev.typedmx.internal.symbol.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles one set of a network's variants for one runner, and keeps the general forms. */
final class CompiledForms {
  private static final int SMALL_INPUT = 1 << 14;
  private static final Set<DType> COPIED_DTYPES =
      Set.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64);

  private final Network network;
  private final NativeGraph compiler;
  private final GraphVariants variants;
  // By whether they are for large work.
  private final Map<Boolean, CachedOp> general = new HashMap<>();
  private @Nullable Boolean finite;
  private boolean fixed;

  CompiledForms(Network network, NativeGraph compiler, Set<Node> even) {
    this.network = network;
    this.compiler = compiler;
    variants = GraphVariants.of(network, even);
  }

  /** Whether the parameters are such that these forms can run. The other methods come after. */
  boolean suitParameters(Scope mx) {
    if (finite == null) {
      fixed = Fusion.suits(network.arrays.values());
      finite =
          FiniteChecks.holdFor(mx, network.operands(List.copyOf(variants.trusted()), Map.of()));
    }
    return finite;
  }

  void noteChangedParameters() {
    finite = null;
    if (variants.lowered() != null) {
      dropGeneral();
    }
  }

  boolean canFuse() {
    return fixed
        && variants.fused() != null
        && network.arrays().stream().allMatch(array -> array.dtype() == DType.FLOAT32);
  }

  /** Such a variant prepares its weights for each run, unless it has a plan. */
  boolean isLowered() {
    return fixed && variants.lowered() != null;
  }

  /** The form that takes any shapes. */
  CachedOp general(boolean large) {
    Variant variant = or(fixed ? variants.lowered() : null, variants.plain());
    return general.computeIfAbsent(
        large && fixed, wide -> widened(compiler.compile(variant.json(), variant.weights()), wide));
  }

  /** A form that has failed would keep half of what it inferred. */
  void dropGeneral() {
    general.values().forEach(CachedOp::close);
    general.clear();
  }

  /** A new form with static memory, for inputs like these. */
  CachedOp plan(Map<String, NDArray> inputs, boolean fused, boolean large) {
    boolean small = inputs.values().stream().allMatch(CompiledForms::isCheapToCopy);
    Variant variant =
        or(
            fused ? variants.fused() : fixed ? variants.lowered() : null,
            small ? variants.copying() : variants.plain());
    return widened(
        compiler.compileStatic(variant.json(), variant.weights(), network.arrays.keySet()),
        large && fixed);
  }

  private CachedOp widened(CachedOp op, boolean wide) {
    return wide ? op.withAllCores(network.arrays.keySet()) : op;
  }

  private static Variant or(@Nullable Variant chosen, Variant otherwise) {
    return chosen != null ? chosen : otherwise;
  }

  private static boolean isCheapToCopy(NDArray input) {
    return input.storageType() == StorageType.DENSE
        && COPIED_DTYPES.contains(input.dtype())
        && input.shape().size() <= SMALL_INPUT;
  }
}
