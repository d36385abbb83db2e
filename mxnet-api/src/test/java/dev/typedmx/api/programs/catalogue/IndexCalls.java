package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.catalogue.Area.Takes.ANY;
import static dev.typedmx.api.programs.catalogue.Area.Takes.HOLES;
import static dev.typedmx.api.programs.catalogue.Area.Takes.REALS;
import static dev.typedmx.api.programs.catalogue.ShapeCalls.on;
import static dev.typedmx.api.programs.form.Step.option;

import dev.typedmx.DType;
import dev.typedmx.api.programs.form.Argument;
import java.util.ArrayList;
import java.util.List;

/** Slices, look-ups, sequences and recurrent layers. */
final class IndexCalls {
  private IndexCalls() {}

  static Area indexing() {
    Area area = new Area();
    area.add(ANY, "mx: get", on((d, m, x) -> d.call(m, x, subscripts(d, x, false))));
    area.add(ANY, "mx: get", on((d, m, x) -> d.call(m, x, subscripts(d, x, true))));
    area.add(ANY, "npx,nd: slice", on(IndexCalls::slice));
    area.add(
        ANY,
        "nd: sliceAxis",
        on(
            (d, m, x) -> {
              int axis = d.axis(x);
              int from = d.between(0, x.extent(axis) - 1);
              d.call(m, x, axis, from, d.between(from + 1, x.extent(axis)));
            }));
    area.add(
        ANY,
        "npx,nd: sliceLike",
        on((d, m, x) -> d.call(m, x, d.shaped(d.each(x.rank(), i -> d.between(1, x.extent(i)))))));
    area.add(
        ANY,
        "np,nd: take",
        on(
            (d, m, x) -> {
              int axis = d.axis(x);
              boolean strays = d.chance(0.3);
              Value at =
                  d.positions(
                      DType.INT64,
                      strays ? -2 : 0,
                      x.extent(axis) + (strays ? 2 : -1),
                      d.factors(d.between(1, 4), d.between(1, 2)));
              d.call(
                  m,
                  x,
                  at,
                  option("axis", axis),
                  option("mode", strays ? d.word("CLIP WRAP") : null));
            }));
    area.add(
        ANY,
        "npx,nd: pick",
        on(
            2,
            5,
            (d, m, x) -> {
              int axis = d.axis(x);
              d.call(
                  m,
                  x,
                  d.indices(x.extent(axis), x.shapeWithout(axis)),
                  option("axis", axis),
                  d.maybe("keepdims"));
            }));
    area.add(
        ANY,
        "nd: batchTake",
        on(
            2,
            2,
            (d, m, x) -> d.call(m, x, d.positions(DType.INT32, 0, x.extent(1) - 1, x.extent(0)))));
    area.add(
        ANY,
        "npx,nd: gatherNd",
        on(2, 5, (d, m, x) -> d.call(m, x, d.indices(Math.min(x.extent(0), x.extent(1)), 2, 3))));
    area.add(
        HOLES,
        "npx,nd: embedding",
        on(
            2,
            2,
            (d, m, x) ->
                d.call(
                    m,
                    d.indices(x.extent(0), d.factors(6, d.between(1, 2))),
                    x,
                    x.extent(0),
                    x.extent(1),
                    d.maybe("sparseGrad"))));
    area.add(
        REALS,
        "npx,nd: oneHot",
        on(
            (d, m, x) ->
                d.call(
                    "np.multiply",
                    x,
                    d.call(
                        m, d.indices(x.extent(-1), 1), x.extent(-1), option("dtype", d.dtype)))));
    area.add(
        ANY,
        "npx: indexAdd indexUpdate",
        on(
            2,
            4,
            (d, m, x) -> {
              // Of two updates to one place, either may stay.
              int count = m.endsWith("Add") ? 3 : 1;
              d.call(
                  m,
                  x,
                  d.positions(DType.INT32, 0, x.extent(0) - 1, 1, count),
                  d.shaped(x.shapeWith(0, count)));
            }));
    area.add(
        ANY,
        "nd.contrib: indexCopy",
        on(
            (d, m, x) ->
                d.call(
                    m,
                    x,
                    d.positions(DType.INT64, 0, x.extent(0) - 1, 1),
                    d.shaped(x.shapeWith(0, 1)))));
    area.add(
        ANY,
        "nd.contrib: booleanMask",
        on((d, m, x) -> d.call(m, x, d.positions(DType.INT32, 0, 1, x.extent(0)))));
    area.add(
        ANY,
        "np: delete",
        on(
            (d, m, x) -> {
              int axis = d.axis(x);
              d.call(m, x, d.between(0, x.extent(axis) - 1), option("axis", axis));
            }));
    area.add(
        ANY,
        "np: insert",
        on((d, m, x) -> d.call(m, x, d.between(0, 1), 2, option("axis", d.axis(x)))));
    return area;
  }

  static Area sequences() {
    Area area = new Area();
    area.add(
        HOLES,
        "npx,nd: sequenceMask sequenceLast sequenceReverse",
        on(
            2,
            5,
            (d, m, x) -> {
              int axis = m.endsWith("Reverse") ? 0 : d.between(0, 1);
              d.call(
                  m,
                  x,
                  option("axis", axis),
                  option(
                      "sequenceLength",
                      d.chance(0.7)
                          ? d.positions(d.dtype, 1, x.extent(axis), x.extent(1 - axis))
                          : null),
                  option("value", m.endsWith("Mask") ? d.real() : null));
            }));
    area.add(REALS, "npx,nd: rnn rnnWithState rnnLstm", IndexCalls::recurrent);
    return area;
  }

  private static void recurrent(Draft d, String method) {
    Value x =
        d.such(it -> it.rank() == 3 && it.size() <= 400 && it.extent(2) <= 48)
            .orElseGet(() -> d.data(d.between(1, 4), d.between(1, 3), d.oneOf(1, 3, 16)));
    boolean lstm = method.endsWith("Lstm");
    String mode = d.word("RNN_TANH RNN_RELU GRU");
    int size = d.oneOf(1, 3, 3, 16);
    int layers = size < 16 ? d.between(1, 2) : 1;
    int ways = d.between(1, 2);
    int gates = size * (lstm ? 4 : mode.equals("GRU") ? 3 : 1);
    int count = ways * gates * (x.extent(2) + (layers - 1) * ways * size + layers * (size + 2));
    int[] state = {layers * ways, x.extent(1), size};
    List<Object> given =
        new ArrayList<>(List.of(x, d.layerWeight(8 + size + x.extent(2), count), d.shaped(state)));
    given.addAll(lstm ? List.of(d.shaped(state), size, layers) : List.of(size, layers, mode));
    given.add(option("bidirectional", ways == 2 ? true : null));
    if (d.chance(0.25)) {
      given.add(option("sequenceLength", d.positions(DType.INT32, 1, x.extent(0), x.extent(1))));
    }
    d.call(method, given.toArray());
  }

  private static void slice(Draft d, String method, Value x) {
    int[] from = d.each(d.between(1, x.rank()), i -> d.coin() ? 0 : d.between(0, x.extent(i) - 1));
    int[] to =
        d.each(from.length, i -> d.coin() ? x.extent(i) : d.between(from[i] + 1, x.extent(i)));
    d.call(
        method,
        x,
        from,
        to,
        option("step", d.chance(0.3) ? d.each(from.length, i -> d.between(1, 2)) : null));
  }

  private static Argument subscripts(Draft d, Value x, boolean advanced) {
    List<String> items = new ArrayList<>();
    int count = d.between(1, x.rank());
    int skipped = d.chance(0.2) ? x.rank() - count : 0;
    if (skipped > 0) {
      items.add("...");
    }
    for (int axis = skipped; axis < skipped + count; axis++) {
      int extent = x.extent(axis);
      int from = d.between(0, extent - 1);
      items.add(
          switch (d.between(0, advanced ? 7 : 4)) {
            case 0 -> ":";
            case 1, 2 -> from + ":" + d.between(from + 1, extent);
            case 3 -> "::" + d.oneOf(-1, 2, -2);
            case 4 -> "" + (d.coin() ? from : from - extent);
            default -> d.positions(DType.INT64, -extent, extent - 1, 3).get().text();
          });
    }
    if (d.chance(0.15)) {
      items.add(d.between(0, items.size()), "None");
    }
    return new Argument(Argument.Kind.SUBSCRIPTS, items);
  }
}
