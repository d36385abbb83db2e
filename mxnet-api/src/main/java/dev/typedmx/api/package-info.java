/**
 * The way in to MXNet. Open an {@link dev.typedmx.api.MX}, make arrays with it, and reach the
 * operators through its namespaces.
 */
@GenerateApi(
    name = "GeneratedMX",
    spec = "target/spec.json",
    overrides = {
      "overrides/namespaces.json",
      "overrides/skipped.json",
      "overrides/types.json",
      "overrides/bookkeeping.json",
      "overrides/nd-arithmetic.json",
      "overrides/nd-arrays.json",
      "overrides/nd-random.json",
      "overrides/layers.json",
      "overrides/contrib.json",
      "overrides/quantization.json",
      "overrides/optimizers.json",
      "overrides/images.json",
      "overrides/internal.json",
      "overrides/descriptions.json",
      "overrides/nd-values.json",
      "overrides/np-bare.json",
      "overrides/np-creation.json",
      "overrides/np-shapes.json",
      "overrides/np-positions.json",
      "overrides/np-elementwise.json",
      "overrides/np-binary.json",
      "overrides/np-reductions.json",
      "overrides/np-sorting.json",
      "overrides/np-products.json",
      "overrides/np-linalg.json",
      "overrides/np-random.json",
      "overrides/indexing.json",
      "overrides/data.json",
      "overrides/legacy.json",
      "overrides/layer-values.json",
      "overrides/kernels.json",
      "overrides/gradients.json",
      "overrides/guards/unusable.json",
      "overrides/guards/arithmetic.json",
      "overrides/guards/shapes.json",
      "overrides/guards/indexing.json",
      "overrides/guards/reductions.json",
      "overrides/guards/linalg.json",
      "overrides/guards/layers.json",
      "overrides/guards/sequences.json",
      "overrides/guards/detection.json",
      "overrides/guards/images.json",
      "overrides/guards/quantization.json",
      "overrides/guards/optimizers.json",
      "overrides/guards/random.json",
      "overrides/guards/sparse.json",
    })
@NullMarked
package dev.typedmx.api;

import dev.typedmx.GenerateApi;
import org.jspecify.annotations.NullMarked;
