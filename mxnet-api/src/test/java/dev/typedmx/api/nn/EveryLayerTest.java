package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.nn.Samples.Sample;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What all layers do, and the values of the simple ones. */
@SuppressWarnings("typedmx") // It makes mistakes on purpose.
final class EveryLayerTest extends LayerFixture {
  private NDArray input(Sample sample) {
    NDArray x = noise(sample.input().toArray());
    return sample.name().equals("embedding") ? mx.np().cast(mx.np().greater(x, 0), DType.INT64) : x;
  }

  @Test
  void eachLayerLeavesOneArrayAndEachParameterGetsAGradient() {
    for (Sample sample : Samples.of(nn)) {
      NDArray x = input(sample);
      Layer layer = sample.layer();
      long before = MX.liveHandles();
      layer.forward(mx, x).close();
      // The block is a user's, which leaves what it likes.
      if (!sample.name().equals("residual")) {
        assertWithMessage(sample.name()).that(MX.liveHandles()).isEqualTo(before);
      }
      if (!layer.parameters().isEmpty()) {
        learn(layer, x);
      }
      layer
          .trainableParameters()
          .forEach(
              (name, array) -> {
                // A bias before a normalization or a softmax changes nothing.
                boolean moves = Arrays.stream(array.grad().toDoubleArray()).anyMatch(g -> g != 0);
                assertWithMessage("%s %s", sample.name(), name)
                    .that(moves || name.endsWith("bias"))
                    .isTrue();
              });
    }
  }

  @Test
  void eachLayerComputesInFloat64Too() {
    List<Sample> narrow = Samples.of(nn);
    List<Sample> wide = Samples.of(nn.withDtype(DType.FLOAT64));
    for (int i = 0; i < narrow.size(); i++) {
      NDArray x = input(narrow.get(i));
      Layer layer = wide.get(i).layer();
      layer.load(narrow.get(i).layer().parameters());
      NDArray y = layer.forward(mx, mx.np().cast(x, DType.FLOAT64));

      assertThat(y.dtype()).isEqualTo(DType.FLOAT64);
      assertClose(wide.get(i).name(), y, narrow.get(i).layer().forward(mx, x));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void eachLayerOf16BitsIsNearItsFloat32TwinAndLearns(DType dtype) {
    List<Sample> narrow = Samples.of(nn.withDtype(dtype));
    List<Sample> wide = Samples.of(nn);
    for (int i = 0; i < narrow.size(); i++) {
      String name = narrow.get(i).name();
      Layer layer = narrow.get(i).layer();
      wide.get(i).layer().load(layer.parameters());
      NDArray x = mx.np().cast(mx.np().cast(input(narrow.get(i)), DType.FLOAT32), dtype);
      NDArray y = layer.forward(mx, x);
      assertWithMessage(name).that(y.dtype()).isEqualTo(dtype);
      assertWithMessage(name)
          .that(y.toDoubleArray())
          .usingTolerance(0.03)
          .containsExactly(
              wide.get(i).layer().forward(mx, mx.np().cast(x, DType.FLOAT32)).toDoubleArray())
          .inOrder();
      if (!layer.parameters().isEmpty()) {
        var before = values(layer);
        try (MX tape = mx.recording()) {
          NDArray output = tape.np().cast(layer.forward(tape, x), DType.FLOAT32);
          Losses.l2(tape, output, tape.np().onesLike(output)).backward();
        }
        Optimizer.adam(mx, layer.parameters(), 0.1).step();
        assertWithMessage(name).that(values(layer)).isNotEqualTo(before);
      }
    }
  }

  @Test
  void noSamplesGiveNoneAndChangeNothing() {
    for (Sample sample : Samples.of(nn)) {
      int axis = sample.name().matches("lstm|gru.*|denseOfTokens") ? 1 : 0;
      long[] input = sample.input().toArray();
      long[] output = sample.layer().forward(mx, input(sample)).shape().toArray();
      input[axis] = 0;
      output[axis] = 0;
      var before = values(sample.layer());
      try (MX tape = mx.recording()) {
        NDArray y = sample.layer().forward(tape, tape.np().zeros(Shape.of(input)));
        assertWithMessage(sample.name()).that(y.shape()).isEqualTo(Shape.of(output));
      }
      assertWithMessage(sample.name()).that(values(sample.layer())).isEqualTo(before);
    }
  }

  @Test
  void aConvolutionPoolingAndADenseLayerGiveTheirFormulas() {
    Nn ones = nn.withInitializer(Initializer.constant(1));
    Layer net =
        nn.sequence(
            ones.conv1d(1, 1, 2),
            nn.maxPool1d(2),
            ones.dense(2, 1, o -> o.biasInitializer(Initializer.constant(0.5))));

    // The sums of neighbours are 3, 5, 7 and 9.
    assertClose("y", net.forward(mx, mx.array(new float[][][] {{{1, 2, 3, 4, 5}}})), 14.5);
    assertClose(
        "residual", nn.residual(nn.relu()).forward(mx, mx.array(new float[] {-1, 2})), -1, 4);
  }

  @Test
  void dropoutFollowsTheScope() {
    Layer dropout = nn.dropout(0.5);
    NDArray x = mx.np().ones(Shape.of(2, 50, 4));

    assertClose("inference", dropout.forward(mx, x), x);
    try (MX training = mx.training()) {
      double[] dropped = dropout.forward(training, x).toDoubleArray();
      assertThat(Arrays.stream(dropped).boxed().distinct().toList()).containsExactly(0.0, 2.0);
      NDArray rows = training.np().sum(nn.dropout(0.5, -1).forward(training, x), o -> o.axis(2));
      assertThat(Arrays.stream(rows.toDoubleArray()).boxed().distinct().toList())
          .containsExactly(0.0, 8.0);
    }
  }

  @Test
  void batchNormalizationFollowsTheScope() {
    Layer norm = nn.batchNorm(1);
    NDArray x = mx.array(new float[][] {{1}, {5}});

    assertClose("inference", norm.forward(mx, x), 1, 5);
    try (MX training = mx.training()) {
      assertClose("training", norm.forward(training, x), -1, 1);
    }
    assertClose("mean", at(norm.parameters(), "running_mean"), 0.3);
    assertClose("variance", at(norm.parameters(), "running_var"), 1.3);
  }

  @Test
  void theSeedDecidesTheFirstValuesWhichAreGluons() {
    mx.seed(7);
    Layer first = nn.dense(100, 100);
    Layer second = nn.dense(100, 100);
    mx.seed(7);

    assertThat(values(nn.dense(100, 100))).isEqualTo(values(first));
    assertThat(values(second)).isNotEqualTo(values(first));
    NDArray weight = at(first.parameters(), "weight");
    assertThat(mx.np().max(mx.np().abs(weight)).item()).isWithin(1e-3).of(0.07);
    assertClose("bias", at(first.parameters(), "bias"), new double[100]);
  }

  @Test
  void theInitializersFollowTheFans() {
    Shape kernels = Shape.of(60, 20, 3, 3);

    assertThat(mx.np().var(nn.parameter(kernels, Initializer.xavier())).item())
        .isWithin(2e-4)
        .of(2.0 / (540 + 180));
    assertThat(mx.np().var(nn.parameter(kernels, Initializer.he())).item())
        .isWithin(1e-3)
        .of(2.0 / 180);
    assertThat(
            mx.np()
                .var(nn.parameter(kernels, Initializer.xavierNormal(Initializer.Fan.OUT, 3)))
                .item())
        .isWithin(4e-4)
        .of(3.0 / 540);
    assertRefused("two or more axes", () -> nn.parameter(Shape.of(3), Initializer.he()));
  }

  @Test
  void theOtherInitializersGiveTheirPatterns() {
    NDArray wide =
        mx.np().reshape(nn.parameter(Shape.of(2, 3, 2), Initializer.orthogonal(2)), Shape.of(2, 6));
    NDArray tall = nn.parameter(Shape.of(5, 2), Initializer.orthogonal(1));
    assertClose("rows", mx.np().matmul(wide, mx.np().transpose(wide)), 4, 0, 0, 4);
    assertClose("columns", mx.np().matmul(mx.np().transpose(tall), tall), 1, 0, 0, 1);
    NDArray tent = mx.array(new float[] {0.25f, 0.75f, 0.75f, 0.25f});
    assertClose(
        "tent",
        nn.parameter(Shape.of(1, 1, 4, 4), Initializer.bilinear()),
        mx.np().outer(tent, tent).toDoubleArray());
    Layer lstm = nn.withInitializer(Initializer.constant(0)).lstm(1, 1, o -> o.forgetBias(2));
    assertClose(
        "gates",
        at(lstm.parameters(), "rnn_param"),
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        2,
        0,
        0,
        0,
        0,
        0,
        0);
  }

  @Test
  void aLayerOfOnesOwnMayReturnWhatItDidNotMake() {
    NDArray x = noise(2);
    NDArray kept = noise(2);
    try (MX work = mx.child()) {
      assertClose("x", nn.sequence((m, a) -> a).forward(work, x), x);
      assertClose("kept", nn.sequence((m, a) -> kept).forward(work, x), kept);
      assertClose("none", nn.sequence().forward(work, x), x);
    }

    assertThat(x.isClosed() || kept.isClosed()).isFalse();
  }

  @Test
  void aScopeOutsideTheRecordingIsRefused() {
    Layer net = nn.sequence(nn.dense(2, 2));
    NDArray x = noise(1, 2);
    try (MX tape = mx.recording()) {
      assertThrows(IllegalStateException.class, () -> net.forward(mx, x));
      net.forward(tape, x).backward();
    }
  }

  @Test
  void aWrongInputIsRefusedInTheLayersWordsAndNothingLeaks() {
    Layer net = nn.sequence(nn.conv2d(1, 16, 3), nn.relu(), nn.dense(1024, 10));
    NDArray images = noise(2, 1, 8, 8);
    long before = MX.liveHandles();

    assertRefused(
        "dense(1024, 10) needs samples of 1024 elements, not 576, but its input is float32[2, 16, 6, 6]",
        () -> net.forward(mx, images));
    assertThat(MX.liveHandles()).isEqualTo(before);
    assertRefused("conv2d(1, 16, 3) needs 4 axes", () -> net.forward(mx, noise(1, 8, 8)));
    assertRefused("needs 1 on axis 1", () -> net.forward(mx, noise(1, 3, 8, 8)));
    assertRefused("needs at least 3 on axis 3", () -> net.forward(mx, noise(1, 1, 8, 2)));
    assertRefused("made for, float32", () -> net.forward(mx, mx.np().cast(images, DType.UINT8)));
    assertRefused(
        "silu() needs floating-point data", () -> nn.silu().forward(mx, mx.array(new int[] {1})));
    assertClose(
        "0-d", nn.leakyRelu(0.5).forward(mx, mx.np().negative(mx.np().ones(Shape.of()))), -0.5);
    assertRefused("needs 3 on axis -1", () -> nn.layerNorm(3).forward(mx, noise()));
    assertRefused(
        "the shape of its shortcut", () -> nn.residual(nn.dense(2, 1)).forward(mx, noise(3, 2)));
  }

  @Test
  void aWrongSizeOrOptionIsRefusedAndNothingLeaks() {
    long before = MX.liveHandles();

    assertRefused("outputs must be from 1", () -> nn.dense(3, 0));
    assertRefused("kernel must be from 1", () -> nn.conv2d(1, 1, -1));
    assertRefused("kernel must have 1 to 3 axes", () -> nn.conv(1, 1, Shape.of()));
    assertRefused("stride needs one number", () -> nn.conv2d(1, 1, 3, o -> o.stride(1, 1, 1)));
    assertRefused("groups must divide outputs", () -> nn.conv2d(4, 3, 3, o -> o.groups(2)));
    assertRefused("only for transposed", () -> nn.conv2d(1, 1, 3, o -> o.outputPadding(1)));
    assertRefused(
        "less than the stride", () -> nn.conv2dTranspose(1, 1, 3, o -> o.outputPadding(1)));
    assertRefused("groups must divide channels", () -> nn.groupNorm(3, 4));
    assertRefused("heads must divide width", () -> nn.multiHeadAttention(8, 3));
    assertRefused("less than the size", () -> nn.maxPool1d(2, o -> o.padding(2)));
    assertRefused("only for an LSTM", () -> nn.gru(1, 1, o -> o.forgetBias(1)));
    assertRefused("rate must be", () -> nn.dropout(1));
    assertRefused("must be floating-point", () -> nn.withDtype(DType.INT32));
    assertRefused(
        "The initializer of bias must give the shape",
        () -> nn.dense(2, 2, o -> o.biasInitializer((m, shape) -> m.np().ones(Shape.of(3)))));
    assertThat(MX.liveHandles()).isEqualTo(before);
  }

  @Test
  void aNetworkPrintsItsLayers() {
    assertThat(nn.sequence(nn.conv2d(1, 2, 3), nn.residual(nn.relu())).toString())
        .isEqualTo(
            "sequence\n  0: conv2d(1, 2, 3)\n  1: residual\n    body: sequence\n      0: relu()");
  }
}
