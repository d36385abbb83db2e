package dev.typedmx.internal.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sums in Einstein's notation, where an operand repeats an index or broadcasts along one. */
public final class Einsums {
  private static final String ELLIPSIS = "...";
  private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  /** An operand, with a letter for each axis. */
  private record Term(NDArray array, String letters) {
    long extent(char letter) {
      return letters.indexOf(letter) < 0 ? 1 : array.shape().get(letters.indexOf(letter));
    }
  }

  private Einsums() {}

  /**
   * {@return the result of {@code einsum}}
   *
   * @param request the call
   */
  public static List<NDArray> einsum(Request request) {
    String subscripts = new Parameters(request).text("subscripts", "").replace(" ", "");
    String[] sides = subscripts.split("->", -1);
    String[] written = sides[0].split(",", -1);
    List<NDArray> inputs = request.inputs();
    if (written.length != inputs.size()) {
      return Surrogates.none(request);
    }
    String spare = LETTERS.replaceAll("[" + subscripts.replaceAll("[^a-zA-Z]", "") + "0]", "");
    List<Term> terms = new ArrayList<>();
    int widest = 0;
    for (int i = 0; i < written.length; i++) {
      int unnamed = inputs.get(i).shape().ndim() - written[i].replace(ELLIPSIS, "").length();
      if (unnamed < 0 || unnamed > (written[i].contains(ELLIPSIS) ? spare.length() : 0)) {
        return Surrogates.none(request);
      }
      widest = Math.max(widest, unnamed);
      terms.add(new Term(inputs.get(i), written[i].replace(ELLIPSIS, last(spare, unnamed))));
    }
    if (terms.stream().allMatch(term -> repeated(term) < 0 && stretched(term, terms) < 0)) {
      return Surrogates.none(request);
    }
    String output =
        (sides.length > 1 ? sides[1] : ELLIPSIS + lone(sides[0]))
            .replace(ELLIPSIS, last(spare, widest));
    return Surrogates.one(request, (s, result) -> sum(s, terms, output));
  }

  private static NDArray sum(StepScope s, List<Term> terms, String output) {
    List<Term> plain = terms.stream().map(term -> plain(s, term, terms)).toList();
    String operands = plain.stream().map(Term::letters).collect(Collectors.joining(","));
    return s.np.einsum(operands + "->" + output, plain.stream().map(Term::array).toList());
  }

  /** The operand with a diagonal for each repeated index, and without the axes that broadcast. */
  private static Term plain(StepScope s, Term term, List<Term> terms) {
    String letters = term.letters;
    int first = repeated(term);
    if (first >= 0) {
      int second = letters.lastIndexOf(letters.charAt(first));
      NDArray diagonal = s.np.diagonal(term.array, o -> o.axis1(first).axis2(second));
      String rest = without(without(letters, second), first);
      return plain(s, new Term(diagonal, rest + letters.charAt(first)), terms);
    }
    int axis = stretched(term, terms);
    return axis < 0
        ? term
        : plain(
            s,
            new Term(s.np.squeeze(term.array, o -> o.axis(axis)), without(letters, axis)),
            terms);
  }

  /** The first axis whose letter comes again, or -1. */
  private static int repeated(Term term) {
    return IntStream.range(0, term.letters.length())
        .filter(axis -> term.letters.lastIndexOf(term.letters.charAt(axis)) > axis)
        .findFirst()
        .orElse(-1);
  }

  /** The first axis of extent 1 that is longer in another operand, or -1. */
  private static int stretched(Term term, List<Term> terms) {
    return IntStream.range(0, term.letters.length())
        .filter(axis -> term.array.shape().get(axis) == 1)
        .filter(axis -> terms.stream().anyMatch(t -> t.extent(term.letters.charAt(axis)) > 1))
        .findFirst()
        .orElse(-1);
  }

  /** The letters that come once, in order. They make up a result that is not written. */
  private static String lone(String operands) {
    return LETTERS
        .chars()
        .filter(letter -> operands.chars().filter(c -> c == letter).count() == 1)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private static String last(String letters, int count) {
    return letters.substring(letters.length() - count);
  }

  private static String without(String letters, int axis) {
    return letters.substring(0, axis) + letters.substring(axis + 1);
  }
}
