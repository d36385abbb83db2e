package dev.typedmx.examples;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Optimizer;
import java.util.Map;

/** Fits a classifier to labelled images, and scores it. */
final class Training {
  private static final int EPOCHS = 15;
  private static final int BATCH_SIZE = 32;

  private Training() {}

  static void fit(MX mx, Model net, Dataset<Pair> rows) {
    net.parameters().values().forEach(NDArray::attachGrad);
    try (Optimizer adam = Optimizer.adam(mx, net.parameters(), 0.003);
        DataLoader<Pair> batches =
            mx.loader(rows, stacked(mx)).batchSize(BATCH_SIZE).shuffle(0).build()) {
      for (int epoch = 1; epoch <= EPOCHS; epoch++) {
        ProgressBar bar = new ProgressBar("Epoch %2d".formatted(epoch), batches.size());
        double loss = 0;
        for (Pair batch : batches) {
          loss += step(mx, net, adam, batch);
          bar.advance();
        }
        bar.finish("loss %.4f".formatted(loss / rows.size()));
      }
    }
  }

  /** How many rows the model labels rightly. */
  static long score(MX mx, Model net, Dataset<Pair> rows) {
    long right = 0;
    try (DataLoader<Pair> batches = mx.loader(rows, stacked(mx)).batchSize(BATCH_SIZE).build()) {
      for (Pair batch : batches) {
        try (MX work = mx.child()) {
          NDArray scores = net.predict(work, Map.of("data", batch.first())).get(0);
          NDArray predicted = work.np().argmax(scores, o -> o.axis(1));
          right += (long) work.np().sum(work.np().equal(predicted, batch.second())).item();
        }
      }
    }
    return right;
  }

  /** Lowers a batch's softmax cross-entropy, and returns what its sum was. */
  private static double step(MX mx, Model net, Optimizer optimizer, Pair batch) {
    try (MX tape = mx.recording()) {
      NDArray scores = net.forward(tape, Map.of("data", batch.first())).get(0);
      NDArray picked = tape.npx().pick(tape.npx().logSoftmax(scores), batch.second());
      NDArray loss = tape.np().negative(tape.np().sum(picked));
      loss.backward();
      optimizer.step(scores.shape().get(0));
      return loss.item();
    }
  }

  private static Batchify<Pair> stacked(MX mx) {
    Batchify<NDArray> stack = mx.batchify().stack().build();
    return Batchify.group(stack, stack);
  }
}
