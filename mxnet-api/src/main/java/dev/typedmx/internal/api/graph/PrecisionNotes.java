package dev.typedmx.internal.api.graph;

import dev.typedmx.DType;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The notes by which a float32 graph asks for a lower precision. The library passes over them, so
 * the graph stays one that anything can run. A note that cannot be read asks for nothing.
 */
public final class PrecisionNotes {
  /** On a layer: its dtype, and for one that stays float32, why. */
  public static final String PRECISION = "__precision__";

  /** On an output's node: the least cosine with float32 that the samples gave. */
  public static final String COSINE = "__cosine__";

  public static final String KEPT_FOR_ACCURACY = "float32, for accuracy";
  public static final String KEPT_FOR_SPEED = "float32, for speed";

  private static final String NUMBER = "(-?\\d{1,9}\\.\\d{1,17}(?:E-?\\d{1,2})?)";
  private static final Pattern RANGE = Pattern.compile(NUMBER + " " + NUMBER);

  private PrecisionNotes() {}

  /** The least and the greatest value that a result had on the samples. */
  public record Range(double least, double greatest) {
    public double magnitude() {
      return Math.max(Math.abs(least), Math.abs(greatest));
    }

    public Range union(Range other) {
      return new Range(Math.min(least, other.least), Math.max(greatest, other.greatest));
    }
  }

  public static boolean asks(Node layer, DType dtype) {
    return dtype.numpyName().equals(layer.attributes().get(PRECISION));
  }

  public static boolean asksForLess(Node layer) {
    return asks(layer, DType.INT8) || asks(layer, DType.BFLOAT16);
  }

  public static boolean areIn(Graph graph) {
    return graph.nodes().stream().anyMatch(PrecisionNotes::asksForLess);
  }

  /** A result's range, if it has one that a scale can be made of. */
  public static Optional<Range> range(Entry result) {
    Matcher parts = RANGE.matcher(result.node().attributes().getOrDefault(key(result.index()), ""));
    return Optional.of(parts)
        .filter(Matcher::matches)
        .map(m -> new Range(Double.parseDouble(m.group(1)), Double.parseDouble(m.group(2))))
        .filter(range -> range.magnitude() > 1e-20 && range.magnitude() < 1e20);
  }

  public static Node withRange(Node node, int output, Range range) {
    return node.with(key(output), (float) range.least + " " + (float) range.greatest);
  }

  /** The notes for a node or a variable that stands for a result. */
  public static Map<String, String> of(Entry result) {
    String range = result.node().attributes().get(key(result.index()));
    return range == null ? Map.of() : Map.of(key(0), range);
  }

  private static String key(int output) {
    return "__range" + output + "__";
  }
}
