package dev.typedmx.codegen.shapes;

import dev.typedmx.Extent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A whole number, as a polynomial over names and over quotients that do not come out even. So sizes
 * that are reached in different ways are equal. Its arithmetic throws {@link ArithmeticException}
 * for what is too large to keep.
 */
public final class Size implements Value {
  private static final int MAX_TERMS = 32;
  private static final int MAX_FACTORS = 12;
  private static final int MAX_QUOTIENT_TEXT = 200;

  /** The coefficient of each product of factors, highest degree first; null for a constant. */
  private final @Nullable NavigableMap<List<Extent>, Long> terms;

  private final long constant;

  private Size(@Nullable NavigableMap<List<Extent>, Long> terms, long constant) {
    this.terms = terms;
    this.constant = constant;
  }

  public static Size of(long number) {
    return new Size(null, number);
  }

  /** A name, which stands for every size from 1 up. */
  public static Size named(String name) {
    return term(List.of(new Extent.Named(name)), 1);
  }

  public boolean isConstant() {
    return terms == null;
  }

  /** The number, if it {@link #isConstant}. */
  public long constant() {
    return constant;
  }

  Size plus(Size other) {
    if (isConstant() && other.isConstant()) {
      return of(Math.addExact(constant, other.constant));
    }
    NavigableMap<List<Extent>, Long> sum = terms();
    other.terms().forEach((factors, times) -> sum.merge(factors, times, Math::addExact));
    return from(sum);
  }

  Size minus(Size other) {
    return plus(other.times(of(-1)));
  }

  Size times(Size other) {
    if (isConstant() && other.isConstant()) {
      return of(Math.multiplyExact(constant, other.constant));
    }
    NavigableMap<List<Extent>, Long> product = noTerms();
    for (var left : terms().entrySet()) {
      for (var right : other.terms().entrySet()) {
        List<Extent> factors = new ArrayList<>(left.getKey());
        factors.addAll(right.getKey());
        factors.sort(Comparator.comparing(Extent::toString));
        product.merge(
            factors, Math.multiplyExact(left.getValue(), right.getValue()), Math::addExact);
      }
    }
    return from(product);
  }

  /** The quotient, rounded down. */
  Size over(Size divisor) {
    if (divisor.isFalse() || (isConstant() && divisor.isConstant())) {
      return of(Math.floorDiv(constant, divisor.constant));
    }
    var lead = divisor.terms().firstEntry();
    Size whole = of(0);
    Size rest = of(0);
    Size left = this;
    for (int steps = 0; !left.isFalse(); steps++) {
      limit(steps, MAX_TERMS * 2);
      var next = left.terms().firstEntry();
      List<Extent> factors = new ArrayList<>(next.getKey());
      boolean divides = next.getValue() % lead.getValue() == 0;
      for (Extent factor : lead.getKey()) {
        divides &= factors.remove(factor);
      }
      Size part = divides ? term(factors, next.getValue() / lead.getValue()) : of(0);
      Size kept = divides ? of(0) : term(next.getKey(), next.getValue());
      whole = whole.plus(part);
      rest = rest.plus(kept);
      left = left.minus(part.times(divisor)).minus(kept);
    }
    if (divisor.isConstant()) {
      Size carried = of(Math.floorDiv(rest.terms().getOrDefault(List.of(), 0L), divisor.constant));
      whole = whole.plus(carried);
      rest = rest.minus(carried.times(divisor));
    }
    if (rest.isFalse() || (rest.isConstant() && divisor.isConstant())) {
      return whole;
    }
    Extent quotient = new Extent.Arithmetic(rest.toExtent(), '/', divisor.toExtent());
    limit(quotient.toString().length(), MAX_QUOTIENT_TEXT);
    return whole.plus(term(List.of(quotient), 1));
  }

  /** Whether it is at least {@code bound}, whatever its names stand for. */
  boolean isAtLeast(long bound) {
    long least = 0;
    for (var term : terms().entrySet()) {
      for (Extent factor : term.getKey()) {
        if (term.getValue() < 0 || !(factor instanceof Extent.Named)) {
          return false;
        }
      }
      least = Math.addExact(least, term.getValue());
    }
    return least >= bound;
  }

  /**
   * Whether two differ for sizes that have nothing to do with each other. They must differ by more
   * than rounding, since the caller may know that a quotient comes out even.
   */
  boolean differsFrom(Size other) {
    Size difference = minus(other);
    if (!difference.toString().contains("/")) {
      return !difference.isFalse();
    }
    Map<String, Double> sizes = new HashMap<>();
    double own = unrounded(toExtent(), sizes);
    return Math.abs(own - unrounded(other.toExtent(), sizes)) > Math.abs(own) / 1000;
  }

  /** Each new name gets a huge size, in no simple ratio to the others. */
  private static double unrounded(Extent extent, Map<String, Double> sizes) {
    if (extent instanceof Extent.Arithmetic sum) {
      double left = unrounded(sum.left(), sizes);
      double right = unrounded(sum.right(), sizes);
      return switch (sum.operator()) {
        case '+' -> left + right;
        case '-' -> left - right;
        case '*' -> left * right;
        default -> left / right;
      };
    }
    return extent instanceof Extent.Fixed fixed
        ? (double) fixed.size()
        : sizes.computeIfAbsent(extent.toString(), name -> 1e12 * Math.log(sizes.size() + 2.5));
  }

  /** The names that it depends on. */
  public Set<String> names() {
    Set<String> names = new TreeSet<>();
    collect(toExtent(), names);
    return names;
  }

  private static void collect(Extent extent, Set<String> names) {
    if (extent instanceof Extent.Named named) {
      names.add(named.name());
    } else if (extent instanceof Extent.Arithmetic arithmetic) {
      collect(arithmetic.left(), names);
      collect(arithmetic.right(), names);
    }
  }

  /** It in the notation, where a negative number is a difference. */
  public Extent toExtent() {
    List<Map.Entry<List<Extent>, Long>> ordered = new ArrayList<>(terms().entrySet());
    ordered.sort(Comparator.comparing(term -> term.getValue() < 0));
    Extent sum = null;
    for (var term : ordered) {
      long times = Math.absExact(term.getValue());
      Extent product = times == 1 && !term.getKey().isEmpty() ? null : new Extent.Fixed(times);
      for (Extent factor : term.getKey()) {
        product = product == null ? factor : new Extent.Arithmetic(product, '*', factor);
      }
      if (product != null && term.getValue() < 0) {
        sum = new Extent.Arithmetic(sum == null ? new Extent.Fixed(0) : sum, '-', product);
      } else if (product != null) {
        sum = sum == null ? product : new Extent.Arithmetic(sum, '+', product);
      }
    }
    return sum == null ? new Extent.Fixed(0) : sum;
  }

  /** A copy of its terms. */
  private NavigableMap<List<Extent>, Long> terms() {
    NavigableMap<List<Extent>, Long> copy = noTerms();
    if (terms != null) {
      copy.putAll(terms);
    } else if (constant != 0) {
      copy.put(List.of(), constant);
    }
    return copy;
  }

  private static NavigableMap<List<Extent>, Long> noTerms() {
    return new TreeMap<>(
        (a, b) -> {
          int order = b.size() - a.size();
          for (int i = 0; order == 0 && i < a.size(); i++) {
            order = a.get(i).toString().compareTo(b.get(i).toString());
          }
          return order;
        });
  }

  private static Size term(List<Extent> factors, long times) {
    NavigableMap<List<Extent>, Long> terms = noTerms();
    terms.put(factors, times);
    return from(terms);
  }

  private static Size from(NavigableMap<List<Extent>, Long> terms) {
    terms.values().removeIf(times -> times == 0);
    if (terms.isEmpty() || terms.firstKey().isEmpty()) {
      return of(terms.getOrDefault(List.of(), 0L));
    }
    limit(terms.size(), MAX_TERMS);
    limit(terms.firstKey().size(), MAX_FACTORS);
    return new Size(terms, 0);
  }

  private static void limit(int count, int most) {
    if (count > most) {
      throw new ArithmeticException("too long to keep");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Size size
        && constant == size.constant
        && (terms == null ? size.terms == null : terms.equals(size.terms));
  }

  @Override
  public int hashCode() {
    return terms == null ? Long.hashCode(constant) : terms.hashCode();
  }

  @Override
  public String toString() {
    return isConstant() ? Long.toString(constant) : toExtent().toString();
  }
}
