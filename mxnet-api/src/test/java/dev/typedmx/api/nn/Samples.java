package dev.typedmx.api.nn;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.List;
import java.util.Map;

/** The layers of gluon_layers.py, under its names for them. */
final class Samples {
  /** A layer, and the shape of an input that it takes. */
  record Sample(String name, Layer layer, Shape input) {
    Sample(String name, Layer layer, long... input) {
      this(name, layer, Shape.of(input));
    }
  }

  private static final long[] MAPS = {2, 4, 7, 6};
  private static final long[] STEPS = {5, 2, 3};

  private Samples() {}

  /** A block of Gluon's ResNets. */
  private record Block(Residual sum) implements Layer {
    @Override
    public NDArray forward(MX mx, NDArray x) {
      return mx.npx().relu(sum.forward(mx, x));
    }

    @Override
    public Map<String, Layer> children() {
      return sum.children();
    }
  }

  static List<Sample> of(Nn nn) {
    Layer block =
        new Block(
            nn.residual(
                    nn.conv2d(4, 6, 3, o -> o.stride(2).padding(1).bias(false)),
                    nn.batchNorm(6),
                    nn.relu(),
                    nn.conv2d(6, 6, 3, o -> o.padding(1).bias(false)),
                    nn.batchNorm(6))
                .withShortcut(nn.conv2d(4, 6, 1, o -> o.stride(2).bias(false)), nn.batchNorm(6)));
    return List.of(
        new Sample("dense", nn.dense(4 * 7 * 6, 5), MAPS),
        new Sample(
            "denseOfTokens",
            nn.dense(3, 5, o -> o.activation(nn.tanh()).bias(false).flatten(false)),
            STEPS),
        new Sample("conv1d", nn.conv1d(4, 6, 3, o -> o.stride(2).padding(1)), 2, 4, 9),
        new Sample("conv2d", nn.conv2d(4, 6, 3, o -> o.activation(nn.relu())), MAPS),
        new Sample("conv3d", nn.conv3d(2, 3, 2, o -> o.bias(false)), 2, 2, 4, 5, 4),
        new Sample(
            "conv",
            nn.conv(
                4, 6, Shape.of(3, 2), o -> o.stride(1, 2).padding(2, 0).dilation(2, 1).groups(2)),
            MAPS),
        new Sample(
            "conv1dTranspose",
            nn.conv1dTranspose(4, 3, 3, o -> o.stride(2).padding(1).outputPadding(1)),
            2,
            4,
            5),
        new Sample(
            "conv2dTranspose", nn.conv2dTranspose(4, 6, 2, o -> o.stride(2).groups(2)), MAPS),
        new Sample("conv3dTranspose", nn.conv3dTranspose(2, 3, 2), 1, 2, 3, 2, 3),
        new Sample("maxPool1d", nn.maxPool1d(2, o -> o.ceilMode(true)), 2, 4, 9),
        new Sample("maxPool2d", nn.maxPool2d(3, o -> o.stride(2).padding(1)), MAPS),
        new Sample("maxPool3d", nn.maxPool3d(2), 2, 2, 4, 5, 4),
        new Sample("avgPool1d", nn.avgPool1d(3, o -> o.padding(1)), 2, 4, 9),
        new Sample(
            "avgPool2d", nn.avgPool2d(3, o -> o.stride(1).padding(1).countPadding(false)), MAPS),
        new Sample("avgPool3d", nn.avgPool3d(2), 2, 2, 4, 5, 4),
        new Sample("globalMaxPool", nn.globalMaxPool(), MAPS),
        new Sample("globalAvgPool", nn.globalAvgPool(), 2, 4, 9),
        new Sample("batchNorm", nn.batchNorm(4), MAPS),
        new Sample(
            "batchNormOfLast",
            nn.batchNorm(3, o -> o.axis(-1).momentum(0.5).epsilon(0.01).scale(false)),
            STEPS),
        new Sample("layerNorm", nn.layerNorm(3), STEPS),
        new Sample("layerNormOfChannels", nn.layerNorm(4, o -> o.axis(1).center(false)), MAPS),
        new Sample("groupNorm", nn.groupNorm(2, 4), MAPS),
        new Sample("instanceNorm", nn.instanceNorm(4), MAPS),
        new Sample("embedding", nn.embedding(7, 5), 3, 4),
        new Sample("lstm", nn.lstm(3, 4), STEPS),
        new Sample(
            "lstmStack",
            nn.sequence(nn.lstm(3, 4, o -> o.layers(2).batchFirst(true).bidirectional(true))),
            STEPS),
        new Sample("gru", nn.sequence(nn.gru(3, 4, o -> o.layers(2))), STEPS),
        new Sample("gruBothWays", nn.gru(3, 4, o -> o.bidirectional(true)), STEPS),
        new Sample("multiHeadAttention", nn.multiHeadAttention(6, 2, o -> o.causal(true)), 2, 4, 6),
        new Sample("relu", nn.relu(), STEPS),
        new Sample("sigmoid", nn.sigmoid(), STEPS),
        new Sample("tanh", nn.tanh(), STEPS),
        new Sample("softplus", nn.softplus(), STEPS),
        new Sample("softsign", nn.softsign(), STEPS),
        new Sample("leakyRelu", nn.leakyRelu(0.1), STEPS),
        new Sample("prelu", nn.prelu(4), MAPS),
        new Sample("elu", nn.elu(), STEPS),
        new Sample("selu", nn.selu(), STEPS),
        new Sample("gelu", nn.gelu(), STEPS),
        new Sample("silu", nn.silu(), STEPS),
        new Sample(
            "sequence",
            nn.sequence(
                nn.conv2d(4, 3, 3),
                nn.sequence(nn.batchNorm(3), nn.flatten()),
                nn.dense(3 * 5 * 4, 2)),
            MAPS),
        new Sample("residual", block, MAPS));
  }
}
