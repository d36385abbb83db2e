package dev.typedmx.internal.api.layers;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sizes of a recurrent network, and where its one vector of parameters keeps each matrix.
 *
 * @param mode the native name of its kind of cell
 * @param layers how many layers it has
 * @param directions 1 or 2
 * @param features the width of its data
 * @param hidden the width of a gate
 * @param projection the width of a projected state, or 0
 */
record RnnPlan(String mode, int layers, int directions, long features, int hidden, int projection) {
  /** The parameters of one layer in one direction. */
  record Weights(
      NDArray input,
      NDArray state,
      @Nullable NDArray projection,
      NDArray inputBias,
      NDArray stateBias) {}

  static RnnPlan of(Parameters p, Shape data) {
    return new RnnPlan(
        p.text("mode", ""),
        (int) p.integer("num_layers"),
        p.flag("bidirectional", false) ? 2 : 1,
        data.get(2),
        (int) p.integer("state_size"),
        (int) p.integer("projection_size", 0));
  }

  boolean isLstm() {
    return mode.equals("lstm");
  }

  /** The width of all gates together. */
  int gates() {
    return hidden * (isLstm() ? 4 : mode.equals("gru") ? 3 : 1);
  }

  /** The width of the state, which is also what one direction gives. */
  int width() {
    return projection > 0 ? projection : hidden;
  }

  int passes() {
    return layers * directions;
  }

  long parameterCount() {
    return shapes().stream().mapToLong(Shape::size).sum();
  }

  /** The weights of each pass: the directions of the first layer, then those of the next. */
  List<Weights> unpack(StepScope s, NDArray parameters) {
    List<NDArray> parts = new ArrayList<>();
    int start = 0;
    for (Shape shape : shapes()) {
      long end = start + shape.size();
      parts.add(s.np.reshape(s.nd.sliceAxis(parameters, 0, start, end), shape));
      start = Math.toIntExact(end);
    }
    int matrices = projection > 0 ? 3 : 2;
    List<Weights> weights = new ArrayList<>();
    for (int pass = 0; pass < passes(); pass++) {
      int first = pass * matrices;
      int bias = passes() * matrices + 2 * pass;
      weights.add(
          new Weights(
              parts.get(first),
              parts.get(first + 1),
              projection > 0 ? parts.get(first + 2) : null,
              parts.get(bias),
              parts.get(bias + 1)));
    }
    return weights;
  }

  /** All the matrices come before all the biases. */
  private List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>();
    for (int pass = 0; pass < passes(); pass++) {
      shapes.add(Shape.of(gates(), pass < directions ? features : (long) directions * width()));
      shapes.add(Shape.of(gates(), width()));
      if (projection > 0) {
        shapes.add(Shape.of(projection, hidden));
      }
    }
    for (int bias = 0; bias < 2 * passes(); bias++) {
      shapes.add(Shape.of(gates()));
    }
    return shapes;
  }
}
