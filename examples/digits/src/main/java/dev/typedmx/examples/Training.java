package dev.typedmx.examples;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.nn.Initializer;
import dev.typedmx.api.nn.Layer;
import dev.typedmx.api.nn.Losses;
import dev.typedmx.api.nn.Nn;
import dev.typedmx.api.nn.Progress;

/** Fits a small convolutional network to labelled images. */
final class Training {
  private static final int EPOCHS = 15;

  private Training() {}

  /** A model from {@code data}, of shape (batch, 1, 8, 8), to ten scores. */
  static Model fit(MX mx, DataLoader<Pair> batches) {
    Nn nn = mx.nn().withInitializer(Initializer.xavier());
    Layer net =
        nn.sequence(
            nn.conv2d(1, 16, 3, o -> o.padding(1).activation(nn.relu())),
            nn.conv2d(16, 32, 3, o -> o.padding(1).activation(nn.relu())),
            nn.maxPool2d(2),
            nn.dense(32 * 4 * 4, 64, o -> o.activation(nn.relu())),
            nn.dense(64, 10));
    Model model = net.toModel(mx, mx.np().zeros(Shape.of(1, 1, 8, 8)));
    // As with Gluon's hybridize, the whole network is then one call, which makes small steps
    // faster.
    Layer compiled = nn.model(model);
    Optimizer adam = Optimizer.adam(mx, net.parameters(), 0.003);
    Progress progress = Progress.of(EPOCHS * batches.size());
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      for (Pair batch : batches) {
        try (MX tape = mx.recording()) {
          NDArray scores = compiled.forward(tape, batch.first());
          NDArray loss = Losses.crossEntropy(tape, scores, batch.second());
          loss.backward();
          adam.step();
          progress.step(loss);
        }
      }
    }
    return model;
  }
}
