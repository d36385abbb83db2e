package dev.typedmx.internal.symbol;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What an operator takes and gives, with a node's parameters.
 *
 * @param inputs the name of each input that it needs, such as {@code weight}; empty if it has none
 * @param overwritten the positions of the inputs that it may overwrite
 * @param outputs the name of each output
 */
public record Signature(List<String> inputs, List<Integer> overwritten, List<String> outputs) {
  /** Also that of a node that was only read, since a file has no signatures. */
  public static final Signature PLAIN = unnamed(1);

  /** The signature of an operator that names neither its inputs nor its outputs. */
  public static Signature unnamed(int outputCount) {
    return new Signature(
        List.of(),
        List.of(),
        IntStream.range(0, outputCount)
            .mapToObj(i -> "output" + (outputCount > 1 ? i : ""))
            .toList());
  }

  /** The name of an input, or the empty string. */
  public String input(int position) {
    return position < inputs.size() ? inputs.get(position) : "";
  }
}
