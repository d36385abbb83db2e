package dev.typedmx.api.sweep;

import dev.typedmx.api.conformance.RecordedArray;
import dev.typedmx.codegen.spec.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Collects every single mistake that can be made in one call. */
final class Mistakes {
  /**
   * One of them. Most are never drawn, so the call is made on demand.
   *
   * @param kind what findings are grouped by, such as {@code empty indices}
   * @param variant tells apart the mistakes of one kind
   */
  record Mistake(String kind, String variant, Supplier<Trial> change) {}

  private final List<Mistake> all = new ArrayList<>();

  static List<Mistake> in(Trial call, Declaration operator, List<RecordedArray> outputs) {
    Mistakes mistakes = new Mistakes();
    InputMistakes.add(mistakes, call);
    ValueMistakes.add(mistakes, call);
    ParameterMistakes.add(mistakes, call, operator);
    OutMistakes.add(mistakes, call, outputs);
    return mistakes.all;
  }

  List<Mistake> all() {
    return all;
  }

  void add(String kind, Object variant, Supplier<Trial> change) {
    all.add(new Mistake(kind, variant.toString(), change));
  }
}
