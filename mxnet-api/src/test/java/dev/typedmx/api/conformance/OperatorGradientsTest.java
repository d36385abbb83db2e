package dev.typedmx.api.conformance;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.GradientCheck;
import dev.typedmx.api.GradientCheck.Verdict;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Compares the gradient of every recorded call with a difference quotient: by each input and by
 * all, with one array given twice, for each output alone, and to the second order. A NaN counts as
 * wrong, and only listed operators may refuse.
 */
final class OperatorGradientsTest {
  /** The operators whose gradient is, by design, not the derivative of their results. */
  private static final Pattern BY_DESIGN =
      Pattern.compile(
          String.join(
              "|",
              // They stop, scale or start a gradient.
              "BlockGrad|MakeLoss|make_loss|.*Output|IdentityAttachKLSparseReg|_contrib_gradientmultiplier",
              // They take boxes, ranges or counts for constants.
              "_contrib_(MultiBox.*|(Multi)?Proposal|box_(encode|nms)|intgemm.*)|.*quantize.*",
              "_random_pdf_(poisson|.*negative_binomial)",
              // They read one triangle of a matrix that they take to be symmetric.
              // MatrixGradientsTest moves it symmetrically.
              "_linalg_(potrf|syevd)|_npi_cholesky"));

  /** The operators that a backward pass may refuse, at least for some inputs. */
  private static final Pattern MAY_REFUSE =
      Pattern.compile(
          String.join(
              "|",
              ".*_update.*|multi_.*|_grad_add|_slice_assign.*|fill_element_0index|_cv.*|Convolution_v1",
              "_contrib_(BatchNormWithReLU|RROIAlign|box_.*|calibrate_entropy|hawkesll)|.*[mM]odulated.*",
              "_histogram|_npi_(bincount|delete|eig|eigvals|insert_.*|interp|lstsq|unique)"));

  @Test
  void noOperatorGivesAWrongGradient() throws IOException {
    Set<String> right = new TreeSet<>();
    List<String> wrong = new ArrayList<>();
    for (RecordedCase recorded :
        RecordedCase.readAll(Path.of("src/test/resources/operator-cases"))) {
      if (!recorded.random()
          && recorded.out().isEmpty()
          && recorded.outArrays().isEmpty()
          && !BY_DESIGN.matcher(recorded.op()).matches()) {
        Map<String, Verdict> verdicts = new LinkedHashMap<>(check(recorded, false));
        // A batch normalization that fails spoils its statistics, and some take only float32.
        if (verdicts.containsValue(Verdict.RIGHT) && !recorded.op().contains("BatchNorm")) {
          check(recorded, true)
              .forEach((way, verdict) -> verdicts.put(way + " in float64", verdict));
        }
        boolean refused =
            verdicts.entrySet().stream()
                .anyMatch(
                    way -> way.getValue() == Verdict.REFUSED && !way.getKey().startsWith("second"));
        if (verdicts.containsValue(Verdict.WRONG)
            || (refused && !MAY_REFUSE.matcher(recorded.op()).matches())) {
          wrong.add(recorded.where() + " " + recorded.op() + " " + verdicts);
        } else if (verdicts.containsValue(Verdict.RIGHT)) {
          right.add(recorded.op());
        }
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(right).containsAtLeast("Convolution", "FullyConnected", "BatchNorm", "softmax");
    assertThat(right.size()).isAtLeast(TestedLine.IS_NEWEST ? 270 : 240);
  }

  /** The library frees such inputs unless it expects the pass to read them. */
  @Test
  void aPassSurvivesInputsThatWereThemselvesComputed() throws IOException {
    Set<String> passed = new TreeSet<>();
    for (RecordedCase recorded :
        RecordedCase.readAll(Path.of("src/test/resources/operator-cases"))) {
      if (recorded.out().isEmpty() && recorded.outArrays().isEmpty() && passes(recorded)) {
        passed.add(recorded.op());
      }
    }
    assertThat(passed).containsAtLeast("topk", "broadcast_like", "rint", "Embedding", "pick");
  }

  private static boolean passes(RecordedCase recorded) {
    try (MX root = MX.open()) {
      List<NDArray> inputs = recorded.inputs().stream().map(a -> a.make(root)).toList();
      List<NDArray> variables =
          inputs.stream()
              .filter(a -> a.dtype().isFloatingPoint() && a.storageType() == StorageType.DENSE)
              .toList();
      variables.forEach(NDArray::attachGrad);
      try (MX tape = root.recording(recorded.training())) {
        List<NDArray> computed =
            inputs.stream().map(a -> variables.contains(a) ? tape.nd().add(a, 0.0) : a).toList();
        tape.backward(tape.invoke(recorded.op(), computed, recorded.params()), o -> {});
      }
      variables.forEach(variable -> variable.grad().toDoubleArray());
      return true;
    } catch (IllegalStateException | IllegalArgumentException | MXNetException refused) {
      return false;
    }
  }

  @Test
  void recurrentLayersGiveNoWrongGradient() {
    List<String> wrong = new ArrayList<>();
    for (String mode : List.of("rnn_relu", "rnn_tanh", "gru", "lstm")) {
      for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
        for (int variant = 0; variant < 4; variant++) {
          int layers = 1 + variant % 2;
          int directions = 1 + variant / 2;
          List<Verdict> verdicts = checkRnn(mode, dtype, layers, directions);
          if (verdicts.contains(Verdict.WRONG)
              || (dtype == DType.FLOAT32 && !verdicts.contains(Verdict.RIGHT))) {
            wrong.add(List.of(mode, dtype, layers, directions, verdicts).toString());
          }
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  private static List<Verdict> checkRnn(String mode, DType dtype, int layers, int directions) {
    int size = 3;
    int gates = mode.equals("lstm") ? 4 : mode.equals("gru") ? 3 : 1;
    long weights =
        (long) directions
            * gates
            * size
            * ((2 * size + 2) + (layers - 1) * ((directions + 1) * size + 2));
    List<Shape> shapes = new ArrayList<>(List.of(Shape.of(4, 2, size), Shape.of(weights)));
    shapes.addAll(
        Collections.nCopies(gates == 4 ? 2 : 1, Shape.of((long) layers * directions, 2, size)));
    Map<String, String> params =
        Map.of(
            "mode",
            mode,
            "state_size",
            "" + size,
            "num_layers",
            "" + layers,
            "bidirectional",
            "" + (directions == 2),
            "state_outputs",
            "true");
    Random random = new Random(0);
    try (MX root = MX.open()) {
      MX mx = root.training();
      List<NDArray> inputs =
          shapes.stream()
              .map(
                  shape ->
                      mx.array(random.doubles(shape.size(), -0.6, 0.6).toArray(), shape, dtype))
              .toList();
      return new GradientCheck(mx, inputs, (m, moved) -> m.invoke("RNN", moved, params))
          .byEachInput();
    }
  }

  private static Map<String, Verdict> check(RecordedCase recorded, boolean wide) {
    // No gradient flows into the statistics that some operators can give as further results.
    boolean statistics = recorded.params().containsKey("output_mean_var");
    try (MX root = MX.open()) {
      MX mx = recorded.training() ? root.training() : root;
      List<NDArray> inputs =
          recorded.inputs().stream()
              .map(a -> a.make(mx))
              .map(
                  a ->
                      wide && a.dtype() == DType.FLOAT32 && a.storageType() == StorageType.DENSE
                          ? mx.np().cast(a, DType.FLOAT64)
                          : a)
              .toList();
      // Nor into moving statistics, or the corners of regions.
      int smooth =
          recorded.op().contains("BatchNorm")
              ? 3
              : recorded.op().equals("_contrib_ROIAlign") ? 1 : inputs.size();
      GradientCheck check =
          new GradientCheck(
              mx,
              inputs.subList(0, smooth),
              (m, moved) -> {
                if (recorded.op().startsWith("_sample_")) {
                  // Beside the recorded inputs its draws are no longer certain.
                  m.seed(1);
                }
                List<NDArray> all = new ArrayList<>(moved);
                all.addAll(inputs.subList(smooth, inputs.size()));
                List<NDArray> results = m.invoke(recorded.op(), all, recorded.params());
                return statistics ? results.subList(0, 1) : results;
              });
      Map<String, Verdict> verdicts = check.inEveryWay();
      if (verdicts.containsValue(Verdict.RIGHT)) {
        verdicts.put("second order", check.ofSecondOrder());
      }
      return verdicts;
    }
  }
}
