package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Graphs with nodes that the library is not left to run among the rest. */
final class StagesTest extends ModelFixture {
  @Test
  void aComputedValueThatBreaksAGuardIsRefusedAndHarmsNoOtherRequest() throws IOException {
    Symbol net =
        new Symbol()
            .op("_plus_scalar", "divisor", "data", "scalar", "1")
            .op("broadcast_div", "ratio", "numbers divisor")
            .op("elemwise_add", "y", "ratio divisor");
    Model model = load(net.json("y ratio ratio"), Map.of("numbers", mx.array(new int[] {6, 8})));

    for (int i = 0; i < WARM; i++) {
      List<NDArray> outputs = model.predict(mx, Map.of("data", mx.array(new int[] {1, 3})));
      outputs.get(1).close();
      assertNear(outputs.get(0).toFloatArray(), 5, 6);
      assertNear(outputs.get(2).toFloatArray(), 3, 2);
      assertFails(
          IllegalArgumentException.class,
          () -> predict(model, mx.array(new int[] {1, -1})),
          "ratio",
          "no zero in an integer divisor");
    }
  }

  @Test
  void aStateOfUnknownBatchSizeIsInferredAcrossStages() throws IOException {
    Symbol net =
        new Symbol()
            .op("_zeros", "state", "", "shape", "(0,2)")
            .op("_plus_scalar", "ones", "state", "scalar", "1")
            .op("elemwise_div", "y", "data ones");
    Model model = load(net.json("y"), Map.of());

    for (long rows : new long[] {1, 3, 1}) {
      NDArray x = noise(rows, 2);
      assertNear(predict(model, x), x.toFloatArray());
      x.attachGrad();
      try (MX tape = mx.recording()) {
        model.forward(tape, Map.of("data", x)).get(0).backward(x);
      }
      assertNear(x.grad().toFloatArray(), x.toFloatArray());
    }
  }

  @Test
  void aGraphThatSpoilsItsOwnShapeInferenceStillPredicts() throws IOException {
    Symbol net =
        new Symbol()
            .variable("data", "__shape__", "(-1,-1)")
            .op("_npi_hstack", "wide", "data data", "num_args", "2")
            .op("reshape_like", "flat", "data like");
    Model model = load(net.json("wide flat"), Map.of("like", vector(0, 0)));

    for (int i = 0; i < WARM; i++) {
      List<NDArray> outputs = model.predict(mx, Map.of("data", row(1, 2)));
      assertNear(outputs.get(0).toFloatArray(), 1, 2, 1, 2);
      assertNear(outputs.get(1).toFloatArray(), 1, 2);
    }
  }

  @Test
  void aGraphThatTheLibraryCannotCompileStillPredicts() throws IOException {
    Model model = load(new Symbol().op("all_finite", "y", "data").json("y"), Map.of());

    assertNear(predict(model, row(1, 2)), 1);
    assertNear(predict(model, row(1, Float.NaN)), 0);
  }

  @Test
  void aJoinWithoutAnAxisLeavesTheShapeOfItsInput() throws IOException {
    String axis = TestedLine.IS_NEWEST ? "dim" : "axis";
    Symbol net =
        new Symbol()
            .op("exp", "x", "data")
            .op("_npi_concatenate", "flat", "x x", "num_args", "2", axis, "None")
            .op("negative", "y", "x");
    List<NDArray> outputs =
        load(net.json("flat y"), Map.of()).predict(mx, Map.of("data", row(0, 0)));

    assertThat(outputs.stream().map(NDArray::shape))
        .containsExactly(Shape.of(4), Shape.of(1, 2))
        .inOrder();
  }

  @Test
  void aSparseResultKeepsNothingFromTheRunBefore() throws IOException {
    Symbol net =
        new Symbol()
            .op("cast_storage", "sparse", "data", "stype", "csr")
            .op("abs", "sizes", "sparse")
            .op("cast_storage", "y", "sizes", "stype", "default");
    Model model = load(net.json("y"), Map.of());
    for (int i = 0; i < WARM; i++) {
      assertNear(predict(model, row(-2)), 2);
    }

    assertNear(predict(model, row(0)), 0);
  }

  @Test
  void aLoopHasTheGradientOfItsSteps() throws IOException {
    String body = new Symbol().op("elemwise_mul", "next", "item product").json("next next");
    Symbol net =
        new Symbol()
            .op(
                "_foreach",
                "loop",
                "data start",
                "num_args",
                "3",
                "num_outputs",
                "2",
                "num_out_data",
                "1",
                "in_data_locs",
                "[0]",
                "in_state_locs",
                "[1]",
                "remain_locs",
                "[]")
            .subgraphs(body);
    Model model = load(net.json("loop:0 loop:1"), Map.of("start", vector(1)));
    NDArray x = mx.array(new float[] {3, 2, 5}, Shape.of(3, 1));
    x.attachGrad();

    assertNear(predict(model, x), 3, 6, 30);
    try (MX tape = mx.recording()) {
      model.forward(tape, Map.of("data", x)).get(1).backward();
    }
    assertNear(x.grad().toFloatArray(), 10, 15, 6);
  }
}
