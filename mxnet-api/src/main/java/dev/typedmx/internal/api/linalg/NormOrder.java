package dev.typedmx.internal.api.linalg;

import dev.typedmx.api.ops.NpLinalgNormOptions.Ord;
import org.jspecify.annotations.Nullable;

/** Which norm is meant: one has an order or, if it is of matrices, perhaps a name. */
public record NormOrder(@Nullable Double number, @Nullable Ord name) {
  static final NormOrder DEFAULT = new NormOrder(null, null);

  public static NormOrder of(double number) {
    return new NormOrder(number, null);
  }

  public static NormOrder of(Ord name) {
    return new NormOrder(null, name);
  }
}
