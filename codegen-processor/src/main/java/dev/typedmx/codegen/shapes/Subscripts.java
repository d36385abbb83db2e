package dev.typedmx.codegen.shapes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Follows Einstein's notation, such as {@code ij,jk->ik}. */
public final class Subscripts {
  private static final Items MISFIT = new Items(List.of(Real.MISSING));

  private Subscripts() {}

  /** The result's shape, with {@link Real#MISSING} in it if the operands do not fit. */
  public static Items contract(String subscripts, Items shapes) {
    String text = subscripts.replace(" ", "").replace("...", ".");
    if (!shapes.hasKnownLength() || !text.matches("[a-zA-Z.,]*(->[a-zA-Z.]*)?")) {
      return Items.ANY;
    }
    String[] sides = text.split("->", -1);
    String[] terms = sides[0].split(",", -1);
    if (terms.length != shapes.entries().size()) {
      return MISFIT;
    }
    Map<Character, Items> extents = new TreeMap<>(Map.of('.', Items.EMPTY));
    for (int i = 0; i < terms.length; i++) {
      String term = terms[i];
      Items shape = Items.from(shapes.entries().get(i));
      int dots = term.indexOf('.');
      Value letters = Size.of(term.length() - (dots < 0 ? 0L : 1L));
      if ((dots < 0
              ? Numbers.equal(letters, shape.length())
              : Numbers.atMost(letters, shape.length()))
          .isFalse()) {
        return MISFIT;
      }
      for (int at = 0; at < term.length(); at++) {
        long after = at + 1L - term.length();
        Items part =
            at == dots
                ? Lists.slice(shape, at, after == 0 ? Long.MAX_VALUE : after)
                : new Items(List.of(Lists.entry(shape, dots < 0 || at < dots ? at : after - 1)));
        extents.merge(term.charAt(at), part, Lists::broadcast);
      }
    }
    List<Value> result = new ArrayList<>();
    for (Map.Entry<Character, Items> letter : extents.entrySet()) {
      char key = letter.getKey();
      if (letter.getValue().entries().contains(Real.MISSING)) {
        return MISFIT;
      }
      if (sides.length == 1 && (key == '.' || text.indexOf(key) == text.lastIndexOf(key))) {
        result.addAll(letter.getValue().entries());
      }
    }
    for (int at = 0; sides.length > 1 && at < sides[1].length(); at++) {
      result.addAll(extents.getOrDefault(sides[1].charAt(at), MISFIT).entries());
    }
    return new Items(result);
  }
}
