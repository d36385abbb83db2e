package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Made;
import dev.typedmx.internal.api.nn.InputCheck;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds its input to what some layers make of it, from {@link Nn#residual(Layer...)}. As in Gluon's
 * ResNets, the layers are named {@code body}, and a shortcut's {@code downsample}.
 */
public final class Residual extends BuiltInLayer {
  private final Sequence body;
  private final @Nullable Sequence shortcut;

  Residual(Sequence body, @Nullable Sequence shortcut) {
    super("residual", Made.NONE);
    this.body = body;
    this.shortcut = shortcut;
  }

  /**
   * {@return a block with the same body, whose input passes through other layers before it is
   * added}
   *
   * @param layers in order; they give the input the shape of the body's output
   */
  public Residual withShortcut(Layer... layers) {
    return new Residual(body, new Sequence(Arrays.asList(layers)));
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    return through(
        mx,
        inner -> {
          NDArray changed = body.forward(inner, x);
          NDArray kept = shortcut == null ? x : shortcut.forward(inner, x);
          Shape shape = StepScope.unnotedShape(kept);
          new InputCheck("residual", "its body's output", changed)
              .need(
                  StepScope.unnotedShape(changed).equals(shape),
                  () -> "a body that gives the shape of its shortcut, " + shape);
          return changed.dtype() == kept.dtype()
              ? Kernels.run(
                  inner, changed, 0, (s, data) -> s.np.add(data, Kernels.widened(s, kept)))
              : inner.np().add(changed, kept);
        });
  }

  @Override
  public Map<String, Layer> children() {
    Map<String, Layer> named = new LinkedHashMap<>(Map.of("body", body));
    if (shortcut != null) {
      named.put("downsample", shortcut);
    }
    return Collections.unmodifiableMap(named);
  }
}
