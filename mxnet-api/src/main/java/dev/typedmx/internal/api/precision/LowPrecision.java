package dev.typedmx.internal.api.precision;

import static dev.typedmx.internal.api.graph.PrecisionNotes.KEPT_FOR_ACCURACY;
import static dev.typedmx.internal.api.graph.PrecisionNotes.KEPT_FOR_SPEED;
import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.graph.PrecisionNotes;
import dev.typedmx.internal.api.layers.OneDnn;
import dev.typedmx.internal.api.model.Interpreter;
import dev.typedmx.internal.api.model.Network;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.load.Processor;
import dev.typedmx.internal.symbol.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Lowers as many of a network's layers as its accuracy allows, if that makes it quicker. */
public final class LowPrecision {
  private static final double LEAST_COSINE = 0.99;
  // A smaller gain could be noise.
  private static final double MOST_TIME = 0.95;
  private static final int SAMPLES_FOR_RANKING = 2;

  private final Candidates candidates;
  private final Samples samples;

  private LowPrecision(Candidates candidates, Samples samples) {
    this.candidates = candidates;
    this.samples = samples;
  }

  /** See {@code Model.withPrecision}. The scope owns the new network's arrays. */
  public static Network of(
      Scope mx, Network network, DType dtype, List<Map<String, NDArray>> requests) {
    checkPossible(mx, network, dtype);
    try (StepScope s = StepScope.inference(mx)) {
      Samples samples = Samples.of(s, network, requests);
      Candidates candidates = new Candidates(s, network, dtype);
      requests.forEach(candidates::observe);
      if (candidates.layers().isEmpty()) {
        throw new IllegalArgumentException(
            "No layer of this model can compute in %s. That needs a 2-D convolution or a dense layer with float32 weights, whose data on the samples is finite and not all zero."
                .formatted(dtype.numpyName()));
      }
      Network lowered = new LowPrecision(candidates, samples).search();
      lowered.arrays().forEach(mx::adopt);
      return lowered;
    }
  }

  private static void checkPossible(Scope mx, Network network, DType dtype) {
    String cannot = "This model cannot compute in " + dtype.numpyName() + ": ";
    if (Scopes.isTracing(mx)) {
      throw new IllegalStateException("withPrecision cannot be traced");
    } else if (!OneDnn.isEnabled()) {
      throw new UnsupportedOperationException(cannot + "oneDNN is turned off");
    } else if (dtype == DType.BFLOAT16 && !Processor.ofThisMachine().multipliesBfloat16()) {
      throw new UnsupportedOperationException(cannot + "the processor lacks AVX-512 BF16");
    }
    for (Node node : network.served().nodes()) {
      if (Interpreter.cannotCall(node) || PrecisionNotes.asksForLess(node)) {
        throw new IllegalArgumentException(
            cannot + node + " is not in float32. Start from one that is.");
      }
    }
  }

  private Network search() {
    List<Node> layers = candidates.layers();
    Network chosen = candidates.lowering(layers, KEPT_FOR_ACCURACY);
    double cosine = samples.cosine(chosen);
    if (cosine < LEAST_COSINE) {
      List<Node> ranked = mildestFirst(layers, samples.worstFor(chosen, SAMPLES_FOR_RANKING));
      chosen = candidates.lowering(List.of(), KEPT_FOR_ACCURACY);
      cosine = 1;
      // Only what was measured is chosen, so it does no harm that this is not quite monotonic.
      for (int good = 0, bad = ranked.size(); bad - good > 1; ) {
        int count = (good + bad) / 2;
        Network tried = candidates.lowering(ranked.subList(0, count), KEPT_FOR_ACCURACY);
        double found = samples.cosine(tried);
        if (found >= LEAST_COSINE) {
          good = count;
          chosen = tried;
          cosine = found;
        } else {
          bad = count;
        }
      }
    }
    Network unchanged = candidates.lowering(List.of(), KEPT_FOR_SPEED);
    if (!PrecisionNotes.areIn(chosen.served())) {
      return chosen;
    }
    return samples.timeRatio(chosen, unchanged) > MOST_TIME ? unchanged : noted(chosen, cosine);
  }

  /** By how little each layer costs when it alone is lowered. */
  private List<Node> mildestFirst(List<Node> layers, Samples few) {
    Map<Node, Double> cosines = new HashMap<>();
    for (Node layer : layers) {
      cosines.put(layer, few.cosine(candidates.lowering(List.of(layer), KEPT_FOR_ACCURACY)));
    }
    return layers.stream()
        .sorted(Comparator.comparingDouble(layer -> -requireNonNull(cosines.get(layer))))
        .toList();
  }

  private static Network noted(Network network, double cosine) {
    String text = String.format(Locale.ROOT, "%.4f", Math.floor(cosine * 1e4) / 1e4);
    Node head = network.served().heads().get(0).node();
    return network.with(
        network
            .served()
            .mapWithOriginals(
                (was, node) -> was == head ? node.with(PrecisionNotes.COSINE, text) : node),
        network.namedArrays());
  }
}
