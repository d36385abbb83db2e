package dev.typedmx.examples.embeddings;

import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Prints sentences in the order of their likeness to a query. */
public final class Rank {
  /** A sentence, and the cosine of its vector with the query's. */
  record Match(String sentence, double likeness) {}

  private Rank() {}

  /** Takes the model's folder, a query and some sentences; or the folder, --onnx and a file. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length < 3) {
      System.err.println("Usage: Rank FOLDER QUERY SENTENCE..., or Rank FOLDER --onnx FILE");
      System.exit(2);
    }
    try (MX mx = MX.open();
        Embedder embedder = new Embedder(mx, Path.of(arguments[0]))) {
      if (arguments[1].equals("--onnx")) {
        embedder.exportOnnx(Path.of(arguments[2]));
        return;
      }
      for (Match match :
          rank(embedder, arguments[1], List.of(arguments).subList(2, arguments.length))) {
        System.out.printf(Locale.ROOT, "%6.3f  %s%n", match.likeness(), match.sentence());
      }
    }
  }

  static List<Match> rank(Embedder embedder, String query, List<String> sentences) {
    float[] wanted = embedder.embed(List.of(query)).get(0);
    List<float[]> vectors = embedder.embed(sentences);
    return IntStream.range(0, sentences.size())
        .mapToObj(i -> new Match(sentences.get(i), dot(wanted, vectors.get(i))))
        .sorted(Comparator.comparingDouble(Match::likeness).reversed())
        .toList();
  }

  private static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
