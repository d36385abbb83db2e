package dev.typedmx.examples.embeddings;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.LeakyReluOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * BERT's encoder, and the mean of its tokens. No extent of an input is read in Java, so one trace
 * takes any batch and any length.
 *
 * @param weights by the names that they have in the checkpoint
 */
record Bert(MX mx, Config config, Map<String, NDArray> weights) {
  // In npx().reshape, this stands for the extent that the axis has.
  private static final long SAME = -2;

  /** What matters in config.json. */
  record Config(
      String modelType,
      String hiddenAct,
      int vocabSize,
      int maxPositionEmbeddings,
      int hiddenSize,
      int intermediateSize,
      int numHiddenLayers,
      int numAttentionHeads,
      float layerNormEps) {
    static Config read(Path file) throws IOException {
      Config config =
          new GsonBuilder()
              .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
              .create()
              .fromJson(Files.readString(file), Config.class);
      if (config == null || !"bert".equals(config.modelType) || !"gelu".equals(config.hiddenAct)) {
        throw new IOException(file + " is not that of a BERT model with GELU");
      }
      return config;
    }
  }

  /** A unit vector for each row of tokens. The mask is 1 for a token, and 0 for padding. */
  NDArray embed(NDArray tokens, NDArray mask) {
    NDArray present = mx.nd().cast(mask, DType.FLOAT32);
    NDArray penalty = mx.nd().multiply(mx.nd().subtract(present, 1), 1e30);
    penalty = mx.npx().reshape(penalty, Shape.of(SAME, -6, 1, -1));
    NDArray x = lookUp(tokens, present);
    for (int i = 0; i < config.numHiddenLayers; i++) {
      x = layer("encoder.layer." + i + ".", x, mx.nd().expandDims(penalty, 1));
    }
    // A sum points the same way as a mean.
    NDArray sum = mx.npx().batchDot(mx.nd().expandDims(present, 1), x);
    return mx.nd().l2Normalization(mx.nd().flatten(sum));
  }

  private NDArray lookUp(NDArray tokens, NDArray present) {
    NDArray positions = mx.npx().arangeLike(present, o -> o.axis(1));
    NDArray words = table("word", tokens, config.vocabSize);
    NDArray places = table("position", positions, config.maxPositionEmbeddings);
    NDArray firstSegment =
        mx.nd().sliceAxis(weight("embeddings.token_type_embeddings.weight"), 0, 0, 1);
    return norm("embeddings.", mx.np().add(mx.np().add(words, firstSegment), places));
  }

  private NDArray table(String name, NDArray rows, int count) {
    return mx.npx()
        .embedding(
            rows, weight("embeddings." + name + "_embeddings.weight"), count, config.hiddenSize);
  }

  private NDArray layer(String name, NDArray x, NDArray penalty) {
    NDArray attended = attention(name + "attention.self.", x, penalty);
    NDArray mixed = added(name + "attention.output.", attended, x);
    NDArray wide = dense(name + "intermediate.dense", mixed, config.intermediateSize);
    return added(
        name + "output.",
        mx.npx().leakyRelu(wide, o -> o.actType(LeakyReluOptions.ActType.GELU)),
        mixed);
  }

  private NDArray attention(String name, NDArray x, NDArray penalty) {
    double scale = Math.sqrt((double) config.numAttentionHeads / config.hiddenSize);
    NDArray queries = mx.nd().multiply(heads(name + "query", x), scale);
    NDArray scores = mx.npx().batchDot(queries, heads(name + "key", x), o -> o.transposeB(true));
    NDArray shares = mx.npx().softmax(mx.np().add(scores, penalty));
    NDArray values = mx.npx().batchDot(shares, heads(name + "value", x));
    return mx.npx().reshape(mx.nd().swapaxes(values, 1, 2), Shape.of(SAME, SAME, -1));
  }

  /** A projection, with the axes batch, head, token and width. */
  private NDArray heads(String name, NDArray x) {
    Shape split = Shape.of(SAME, SAME, config.numAttentionHeads, -1);
    return mx.nd().swapaxes(mx.npx().reshape(dense(name, x, config.hiddenSize), split), 1, 2);
  }

  private NDArray added(String name, NDArray x, NDArray residual) {
    return norm(name, mx.np().add(dense(name + "dense", x, config.hiddenSize), residual));
  }

  private NDArray dense(String name, NDArray x, int width) {
    return mx.npx()
        .fullyConnected(
            x, weight(name + ".weight"), width, o -> o.bias(weight(name + ".bias")).flatten(false));
  }

  private NDArray norm(String name, NDArray x) {
    return mx.npx()
        .layerNorm(
            x,
            weight(name + "LayerNorm.weight"),
            weight(name + "LayerNorm.bias"),
            o -> o.eps(config.layerNormEps));
  }

  private NDArray weight(String name) {
    NDArray weight = weights.get(name);
    if (weight == null) {
      throw new IllegalArgumentException("The checkpoint has no array named " + name);
    }
    return weight;
  }
}
