package dev.typedmx.internal.api.graph;

import static dev.typedmx.internal.api.Operators.OP_NPI_EINSUM;

import dev.typedmx.Shape;
import dev.typedmx.internal.symbol.Node;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A formula in Einstein's notation that is one product of matrices, or of two stacks of them. Each
 * term has a letter for each axis, and each letter is in at least two terms.
 *
 * @param stacked whether every term has an ellipsis before its two letters
 */
public record Contraction(String left, String right, String result, boolean stacked) {
  private static final String TERM = "([a-zA-Z]{1,5})";
  private static final Pattern NAMED = Pattern.compile(TERM + "," + TERM + "->" + TERM);
  private static final Pattern STACKED =
      Pattern.compile("#,#->#".replace("#", "\\.\\.\\.([a-zA-Z]{2})"));

  /** The formula of a node, if it has such a one. */
  public static Optional<Contraction> of(Node node) {
    if (!node.op().equals(OP_NPI_EINSUM.name())) {
      return Optional.empty();
    }
    String text = node.attributes().getOrDefault("subscripts", "").replace(" ", "");
    boolean stacked = text.startsWith(".");
    return Optional.of((stacked ? STACKED : NAMED).matcher(text))
        .filter(Matcher::matches)
        .map(terms -> new Contraction(terms.group(1), terms.group(2), terms.group(3), stacked))
        .filter(Contraction::isProduct);
  }

  /** The letters that all the terms have. */
  public String stack() {
    return letters(result, c -> has(left, c) && has(right, c));
  }

  /** The letters that are summed over. */
  public String summed() {
    return letters(left, c -> !has(result, c));
  }

  public String rows() {
    return letters(left, c -> !has(right, c));
  }

  public String columns() {
    return letters(right, c -> !has(left, c));
  }

  /** Whether neither operand broadcasts, or is empty. */
  public boolean isEven(Shape a, Shape b) {
    int unnamed = a.ndim() - left.length();
    if (unnamed != b.ndim() - right.length() || (stacked ? unnamed < 1 : unnamed != 0)) {
      return false;
    }
    for (int axis = 0; axis < a.ndim(); axis++) {
      int other = axis < unnamed ? axis : unnamed + right.indexOf(left.charAt(axis - unnamed));
      if ((axis < unnamed || other >= unnamed) && a.get(axis) != b.get(other)) {
        return false;
      }
    }
    return a.size() > 0 && b.size() > 0;
  }

  private boolean isProduct() {
    String all = left + right + result;
    boolean paired =
        all.chars().allMatch(c -> all.indexOf(c) != all.lastIndexOf(c))
            && isDistinct(left)
            && isDistinct(right)
            && isDistinct(result);
    boolean matrices = rows().length() == 1 && columns().length() == 1 && summed().length() == 1;
    return paired && ((stacked || !stack().isEmpty()) ? matrices : !summed().isEmpty());
  }

  private static boolean isDistinct(String term) {
    return term.chars().distinct().count() == term.length();
  }

  private static boolean has(String term, int letter) {
    return term.indexOf(letter) >= 0;
  }

  private static String letters(String term, IntPredicate chosen) {
    StringBuilder found = new StringBuilder();
    term.chars().filter(chosen).forEach(found::appendCodePoint);
    return found.toString();
  }
}
