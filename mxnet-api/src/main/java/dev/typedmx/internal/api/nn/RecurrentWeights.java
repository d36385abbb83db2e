package dev.typedmx.internal.api.nn;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The matrices and biases that lie end to end in a recurrent layer's one parameter. */
public record RecurrentWeights(boolean lstm, int inputs, int hidden, int layers, int directions)
    implements OlderForm {
  public static final String NAME = "rnn_param";

  /**
   * One of them, which Gluon 1.9.1 keeps as a parameter of its own.
   *
   * @param name that of its attribute there
   * @param unfusedName that in the files of {@code save_parameters}
   */
  public record Piece(String name, String unfusedName, Shape shape) {}

  /** In the operator's order. */
  public List<Piece> pieces() {
    long rows = (lstm ? 4L : 3L) * hidden;
    List<Piece> matrices = new ArrayList<>();
    List<Piece> biases = new ArrayList<>();
    for (int layer = 0; layer < layers; layer++) {
      long width = layer == 0 ? inputs : (long) directions * hidden;
      for (String side : List.of("l", "r").subList(0, directions)) {
        matrices.add(piece(layer, side, "i2h_weight", Shape.of(rows, width)));
        matrices.add(piece(layer, side, "h2h_weight", Shape.of(rows, hidden)));
        biases.add(piece(layer, side, "i2h_bias", Shape.of(rows)));
        biases.add(piece(layer, side, "h2h_bias", Shape.of(rows)));
      }
    }
    matrices.addAll(biases);
    return matrices;
  }

  private Piece piece(int layer, String side, String role, Shape shape) {
    String cell = directions == 2 ? side + "_cell." : "";
    return new Piece(side + layer + "_" + role, "_unfused." + layer + "." + cell + role, shape);
  }

  public long size() {
    return pieces().stream().mapToLong(piece -> piece.shape.size()).sum();
  }

  @Override
  public void read(StepScope s, String prefix, Map<String, NDArray> arrays) {
    if (!arrays.containsKey(prefix + NAME)) {
      join(s, prefix + NAME, piece -> prefix + piece.name, arrays);
    }
    if (!arrays.containsKey(prefix + NAME)) {
      join(s, prefix + NAME, piece -> prefix + piece.unfusedName, arrays);
    }
  }

  private void join(
      StepScope s, String whole, Function<Piece, String> naming, Map<String, NDArray> arrays) {
    if (pieces().stream().map(naming).noneMatch(arrays::containsKey)) {
      return;
    }
    List<NDArray> flat = new ArrayList<>();
    for (Piece piece : pieces()) {
      String name = naming.apply(piece);
      NDArray array = arrays.remove(name);
      if (array == null) {
        throw new IllegalArgumentException(name + " is missing, which " + this + " needs.");
      }
      Optional<String> misfit = Checkpoint.misfit(name, array, piece.shape, DType.FLOAT64);
      if (misfit.isPresent()) {
        throw new IllegalArgumentException(misfit.get());
      }
      flat.add(s.np.ravel(s.cast(array, DType.FLOAT64)));
    }
    arrays.put(whole, s.np.concatenate(flat));
  }

  @Override
  public void write(StepScope s, String prefix, Map<String, NDArray> arrays) {
    NDArray whole = arrays.remove(prefix + NAME);
    if (whole == null) {
      return;
    }
    long start = 0;
    for (Piece piece : pieces()) {
      long end = start + piece.shape.size();
      NDArray flat = s.nd.slice(whole, new long[] {start}, new long[] {end});
      arrays.put(prefix + piece.unfusedName, s.np.reshape(flat, piece.shape));
      start = end;
    }
  }

  /** The layer, as a call would make it. */
  @Override
  public String toString() {
    return "%s(%s, %s)".formatted(lstm ? "lstm" : "gru", inputs, hidden);
  }
}
