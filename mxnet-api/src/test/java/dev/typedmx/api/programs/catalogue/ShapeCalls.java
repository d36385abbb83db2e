package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.catalogue.Area.Takes.ANY;
import static dev.typedmx.api.programs.catalogue.Area.Takes.HOLES;
import static dev.typedmx.api.programs.form.Step.option;

import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;

/** Calls that rearrange, join and cut arrays. */
final class ShapeCalls {
  private ShapeCalls() {}

  /** A recipe on one array that the program has. */
  interface OnArray {
    void call(Draft d, String method, Value x);
  }

  static BiConsumer<Draft, String> on(int lowRank, int highRank, OnArray recipe) {
    return (d, m) -> recipe.call(d, m, d.ofRank(lowRank, highRank));
  }

  static BiConsumer<Draft, String> on(OnArray recipe) {
    return (d, m) -> recipe.call(d, m, d.any());
  }

  static Area rearranging() {
    Area area = new Area();
    area.add(
        ANY,
        "np,npx,nd: reshape",
        on((d, m, x) -> d.call(m, x, d.factors(x.size(), d.between(1, 5)))));
    area.add(
        ANY,
        "npx,nd: reshapeLike",
        on((d, m, x) -> d.call(m, x, d.shaped(d.factors(x.size(), 2)))));
    area.add(
        ANY,
        "np: ravel squeeze transpose fliplr flipud atleast3d tril triu nd: flatten npx: batchFlatten np.linalg: matrixTranspose",
        on(2, 5, (d, m, x) -> d.call(m, x)));
    area.add(ANY, "np,nd: expandDims", on((d, m, x) -> d.call(m, x, d.between(0, x.rank()))));
    area.add(ANY, "np: transpose", on((d, m, x) -> d.call(m, x, d.permutation(x.rank()))));
    area.add(
        ANY,
        "nd: transpose",
        on((d, m, x) -> d.call(m, x, option("axes", d.permutation(x.rank())))));
    area.add(
        ANY, "np,nd: swapaxes np: moveaxis", on((d, m, x) -> d.call(m, x, d.axis(x), d.axis(x))));
    area.add(ANY, "np: flip", on((d, m, x) -> d.call(m, x, d.maybe("axis", d.axes(x)))));
    area.add(ANY, "nd: flip reverse", on((d, m, x) -> d.call(m, x, d.axes(x))));
    area.add(
        ANY,
        "np: roll",
        on((d, m, x) -> d.call(m, x, d.between(-3, 3), d.maybe("axis", d.axis(x)))));
    area.add(ANY, "np: rot90", on(2, 5, (d, m, x) -> d.call(m, x, d.maybe("k", d.between(0, 3)))));
    area.add(
        ANY,
        "np,nd: tile",
        (d, m) -> d.call(m, d.small(1500), d.each(d.between(1, 5), i -> d.oneOf(1, 1, 2, 3))));
    area.add(
        ANY,
        "np,nd: repeat",
        on((d, m, x) -> d.call(m, x, d.between(1, 3), d.maybe("axis", d.axis(x)))));
    area.add(ANY, "np,nd: broadcastTo", on((d, m, x) -> d.call(m, x, widened(d, x))));
    area.add(ANY, "npx,nd: broadcastLike", on((d, m, x) -> d.call(m, x, d.shaped(widened(d, x)))));
    area.add(
        ANY, "np,nd: diag", on(1, 2, (d, m, x) -> d.call(m, x, d.maybe("k", d.between(-1, 1)))));
    area.add(
        ANY,
        "np: diagonal",
        on(
            2,
            5,
            (d, m, x) ->
                d.call(
                    m,
                    x,
                    option("axis1", x.rank() - 1),
                    option("axis2", 0),
                    d.maybe("offset", 1))));
    area.add(
        ANY,
        "nd: depthToSpace spaceToDepth",
        on(
            4,
            4,
            (d, m, x) -> {
              Unsuitable.unless(
                  m.endsWith("Space")
                      ? x.extent(1) % 4 == 0
                      : x.extent(2) % 2 + x.extent(3) % 2 == 0);
              d.call(m, x, 2);
            }));
    area.add(
        ANY,
        "np: pad",
        on(
            (d, m, x) ->
                d.call(
                    m,
                    x,
                    d.each(2 * x.rank(), i -> d.chance(0.3) ? d.between(1, 2) : 0),
                    d.maybe("mode", d.word("EDGE REFLECT SYMMETRIC")))));
    area.add(
        HOLES,
        "npx,nd: pad",
        on(
            4,
            5,
            (d, m, x) ->
                d.call(
                    m,
                    x,
                    d.word("CONSTANT EDGE REFLECT"),
                    d.each(
                        2 * x.rank(),
                        i -> i < 4 ? 0 : d.between(0, Math.min(2, x.extent(i / 2) - 1))))));
    return area;
  }

  static Area joining() {
    Area area = new Area();
    area.add(ANY, "np: concatenate nd: concat", on(ShapeCalls::concatenate));
    area.add(
        ANY,
        "np,nd: stack",
        on((d, m, x) -> d.call(m, fellows(d, x), option("axis", d.between(0, x.rank())))));
    area.add(ANY, "np: vstack hstack dstack", on((d, m, x) -> d.call(m, fellows(d, x))));
    area.add(
        ANY,
        "np: append",
        on((d, m, x) -> d.call(m, x, d.shaped(x.shape()), d.maybe("axis", d.axis(x)))));
    area.add(
        ANY, "np,nd: split np: arraySplit npx: sliceChannel nd: splitV2", on(ShapeCalls::split));
    // Copies make ties that no direction breaks, so the whole is smooth.
    area.add(
        HOLES,
        "np,nd: max min np: median",
        on(
            (d, m, x) ->
                d.call(
                    m,
                    d.call("np.stack", Collections.nCopies(d.between(2, 4), x)),
                    option("axis", 0))));
    return area;
  }

  private static int[] widened(Draft d, Value x) {
    return d.each(x.rank(), i -> x.extent(i) == 1 ? d.between(1, 3) : x.extent(i));
  }

  private static List<Value> fellows(Draft d, Value x) {
    return d.coin() ? List.of(x, d.shaped(x.shape())) : List.of(d.shaped(x.shape()), x, x);
  }

  private static void concatenate(Draft d, String method, Value x) {
    int axis = x.rank() > 1 && d.coin() ? 1 : d.axis(x);
    List<Value> parts =
        d.coin() ? fellows(d, x) : List.of(x, d.shaped(x.shapeWith(axis, d.oneOf(1, 3, 16))));
    d.call(method, parts, option(method.equals("nd.concat") ? "dim" : "axis", axis));
  }

  private static void split(Draft d, String method, Value x) {
    int axis = d.between(0, x.rank() - 1);
    int parts = d.between(2, 3);
    Unsuitable.unless(
        method.endsWith("arraySplit") ? x.extent(axis) >= parts : x.extent(axis) % parts == 0);
    d.call(method, x, parts, option("axis", axis));
  }
}
