package dev.typedmx.api.programs.catalogue;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Draws programs from the recipes of all the areas. */
public final class Catalogue {
  private static final int TRIES = 60;
  private static final Area LAYERS = LayerCalls.area();
  private static final Area BLOCKS = LayerCalls.blocks();
  private static final Map<Area, Integer> OTHERS = new LinkedHashMap<>();

  static {
    OTHERS.put(ElementCalls.unary(), 4);
    OTHERS.put(ElementCalls.binary(), 5);
    OTHERS.put(ReductionCalls.reductions(), 5);
    OTHERS.put(ReductionCalls.normalizations(), 2);
    OTHERS.put(ShapeCalls.rearranging(), 4);
    OTHERS.put(ShapeCalls.joining(), 2);
    OTHERS.put(IndexCalls.indexing(), 3);
    OTHERS.put(IndexCalls.sequences(), 1);
    OTHERS.put(MatrixCalls.products(), 3);
    OTHERS.put(MatrixCalls.algebra(), 1);
    OTHERS.put(ImageCalls.images(), 1);
    OTHERS.put(ImageCalls.sparse(), 1);
    OTHERS.put(LAYERS, 2);
  }

  private final List<Area> areas = new ArrayList<>();
  private final Pattern only;
  private final List<Area.Entry> wanted;

  /** A program, and its values as they were with every array copied through Java. */
  public record Drawn(Program program, Map<Integer, Tensor> values) {}

  /** Each program gets a call of a method that the pattern matches, unless it is empty. */
  public Catalogue(Pattern only) {
    this.only = only;
    OTHERS.forEach((area, weight) -> areas.addAll(Collections.nCopies(weight, area)));
    wanted = entries().filter(entry -> only.matcher(entry.method()).matches()).toList();
    if (wanted.isEmpty() && !only.pattern().isEmpty()) {
      throw new IllegalArgumentException("No recipe is for a method that matches " + only);
    }
  }

  /** The program with a number in a seed's series. */
  public Drawn draw(long seed, long index, Bench bench) {
    SplittableRandom random =
        new SplittableRandom(new SplittableRandom(seed).nextLong() + index).split();
    for (int tries = 0; tries < TRIES; tries++) {
      Draft d = new Draft(random, flavour(random.nextInt(100)), bench);
      fill(d);
      if (d.steps().size() >= 2 && (wanted.isEmpty() || hasWanted(d))) {
        return new Drawn(d.finish(), d.values());
      }
    }
    throw new IllegalStateException("No program can be drawn with these options");
  }

  private void fill(Draft d) {
    int length = d.between(2, 9);
    int forcedAt = d.between(0, length - 1);
    for (int tries = 0; tries < TRIES && d.steps().size() < length; tries++) {
      int done = d.steps().size();
      Area.Entry entry;
      if (!wanted.isEmpty() && done >= forcedAt && !hasWanted(d)) {
        entry = d.oneOf(wanted);
      } else {
        double layers =
            switch (d.flavour) {
              case CONVNET -> done < 6 ? 0.9 : 0.2;
              case NETWORK -> done == 0 ? 0.85 : 0.2;
              case MIXED -> done == 0 ? 0.8 : 0.1;
              default -> 0;
            };
        Area layered = d.flavour == Flavour.CONVNET ? BLOCKS : LAYERS;
        entry = entryOf(d, d.chance(layers) ? layered : d.oneOf(areas));
      }
      if (entry.takes().suits(d.flavour)) {
        entry.follow(d);
      }
    }
  }

  /** A recipe for many methods is drawn more often, but not in proportion. */
  private static Area.Entry entryOf(Dice d, Area area) {
    while (true) {
      List<Area.Entry> entries = d.oneOf(area.recipes());
      if (d.chance(Math.sqrt(entries.size() / 40.0))) {
        return d.oneOf(entries);
      }
    }
  }

  private boolean hasWanted(Draft d) {
    return d.steps().stream().anyMatch(step -> only.matcher(step.method()).matches());
  }

  private static Flavour flavour(int percentile) {
    if (percentile < 60) {
      return percentile < 18 ? Flavour.CONVNET : percentile < 36 ? Flavour.NETWORK : Flavour.MIXED;
    }
    return percentile < 80 ? Flavour.GENERAL : percentile < 88 ? Flavour.HOLES : Flavour.WHOLE;
  }

  private static Stream<Area.Entry> entries() {
    return OTHERS.keySet().stream().flatMap(area -> area.recipes().stream()).flatMap(List::stream);
  }
}
