package dev.typedmx.internal.api.export;

import static java.util.Objects.requireNonNull;

import dev.typedmx.api.Model;
import dev.typedmx.internal.api.inference.Inspection;
import dev.typedmx.internal.api.model.Network;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What an exporter sees of a model. One thread uses it, and keeps the model reachable.
 *
 * @param accepts whether a prediction may be given an input, as it may labels that it does not use
 */
public record ModelView(
    List<String> inputNames,
    List<String> outputNames,
    Predicate<String> accepts,
    Inspection inspection) {
  private static volatile @Nullable Function<Model, Network> door;

  /** {@link Model} calls this before there is any model. */
  public static void install(Function<Model, Network> networks) {
    door = networks;
  }

  public static ModelView of(Model model) {
    Network network = requireNonNull(door).apply(model);
    return new ModelView(
        network.inputNames(), network.outputNames(), network::accepts, network.inspection());
  }
}
