package dev.typedmx.api.ops;

import dev.typedmx.Scope;

/** The products and rearrangements of {@link NpLinalg}. */
abstract class LinalgProducts extends LinalgSpectra {
  LinalgProducts(Scope scope) {
    super(scope);
  }
}
