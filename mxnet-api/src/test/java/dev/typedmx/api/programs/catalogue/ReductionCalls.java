package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.catalogue.Area.Takes.ANY;
import static dev.typedmx.api.programs.catalogue.Area.Takes.HOLES;
import static dev.typedmx.api.programs.catalogue.Area.Takes.REALS;
import static dev.typedmx.api.programs.form.Step.option;

import dev.typedmx.DType;
import dev.typedmx.api.programs.form.Step;
import java.util.List;
import java.util.stream.Stream;

/** Reductions, orders, and the layers that normalize. */
final class ReductionCalls {
  private ReductionCalls() {}

  static Area reductions() {
    Area area = new Area();
    area.add(ANY, "np,nd: sum max min", (d, m) -> reduce(d, m, d.any()));
    area.add(HOLES, "np,nd: mean", (d, m) -> reduce(d, m, d.any()));
    area.add(ANY, "np,nd: prod", (d, m) -> reduce(d, m, d.any()));
    area.add(
        HOLES,
        "np: std var median nd: nansum nanprod np.linalg: vectorNorm",
        (d, m) -> reduce(d, m, d.any()));
    area.add(ANY, "np: all any", (d, m) -> ElementCalls.use(d, reduce(d, m, d.any())));
    area.add(
        ANY,
        "nd: sum max",
        (d, m) -> {
          Value x = d.ofRank(2, 5);
          d.call(
              m,
              x,
              option("axis", new int[] {d.axis(x)}),
              option("exclude", true),
              d.maybe("keepdims"));
        });
    area.add(
        HOLES,
        "npx,nd: norm",
        (d, m) -> along(d, m, d.maybe("ord", d.between(1, 2)), d.maybe("keepdims")));
    area.add(HOLES, "np.linalg: norm", (d, m) -> along(d, m, d.maybe("keepdims")));
    area.add(HOLES, "np: var std", (d, m) -> along(d, m, option("ddof", 1)));
    area.add(
        REALS,
        "np: average",
        (d, m) -> {
          Value x = d.any();
          d.call(m, x, option("axis", d.axis(x)), option("weights", d.weight(0.5, 2, x.shape())));
        });
    area.add(
        REALS,
        "nd: moments",
        (d, m) -> {
          Value x = d.any();
          d.call(m, x, d.axes(x), option("keepdims", true));
        });
    area.add(ANY, "np,nd: cumsum np: diff", ReductionCalls::along);
    area.add(
        ANY, "np: trace", (d, m) -> d.call(m, d.ofRank(2, 4), d.maybe("offset", d.between(-1, 1))));
    area.add(
        ANY,
        "np,nd: argmax argmin",
        (d, m) -> ElementCalls.use(d, along(d, m, option("keepdims", true))));
    area.add(
        ANY, "np: sort argsort", (d, m) -> ElementCalls.use(d, along(d, m, d.maybe("descending"))));
    area.add(
        ANY, "nd: sort argsort", (d, m) -> ElementCalls.use(d, along(d, m, d.maybe("isAscend"))));
    area.add(ANY, "np: unique", (d, m) -> d.hide(d.call(m, d.small(300))));
    area.add(
        ANY,
        "npx,nd: topk topkValues topkBoth topkMask",
        (d, m) -> {
          Value x = d.any();
          int axis = d.axis(x);
          d.call(
              m,
              x,
              option("axis", axis),
              option("k", d.between(1, Math.min(4, x.extent(axis)))),
              d.maybe("isAscend"));
        });
    area.add(
        HOLES,
        "np: quantile percentile",
        (d, m) -> {
          Value x = d.any();
          double rank = d.between(0, 4) * (m.endsWith("quantile") ? 0.25 : 25);
          d.call(
              m,
              x,
              rank,
              d.maybe("axis", d.axis(x)),
              d.maybe("method", d.word("HIGHER LOWER MIDPOINT")));
        });
    return area;
  }

  static Area normalizations() {
    Area area = new Area();
    area.add(
        HOLES,
        "npx,nd: softmax logSoftmax nd: softmin",
        (d, m) -> along(d, m, option("temperature", d.chance(0.3) ? 2.0 : null)));
    area.add(
        REALS,
        "npx,nd: maskedSoftmax",
        (d, m) -> {
          Value x = d.any();
          d.call(m, x, d.positions(DType.BOOL, 0, 1, x.shape()), option("axis", d.axis(x)));
        });
    area.add(
        REALS,
        "npx,nd: layerNorm",
        (d, m) -> {
          Value x = d.any();
          int axis = d.coin() ? -1 : d.axis(x);
          scaled(d, m, x, x.extent(axis), option("axis", axis));
        });
    area.add(
        REALS,
        "npx,nd: instanceNorm",
        (d, m) -> {
          Value x = d.maps();
          scaled(d, m, x, x.extent(1), option("axis", null));
        });
    area.add(
        REALS,
        "npx,nd: groupNorm",
        (d, m) -> {
          Value x = d.maps();
          int groups = d.divisorOf(x.extent(1));
          scaled(d, m, x, x.extent(1), option("numGroups", groups));
        });
    area.add(
        REALS,
        "nd: l2Normalization",
        (d, m) ->
            d.call(m, d.maps(), option("eps", 0.01), d.maybe("mode", d.word("CHANNEL SPATIAL"))));
    area.add(
        REALS,
        "nd: lrn",
        (d, m) ->
            d.call(
                m, d.ofRank(4, 4), d.oneOf(1, 3, 5), d.maybe("alpha", 0.5), d.maybe("beta", 0.5)));
    area.add(
        REALS, "npx,nd.contrib: batchNormWithRelu", (d, m) -> LayerCalls.batchNorm(d, m, d.maps()));
    area.add(
        REALS,
        "nd: softmaxCrossEntropy",
        (d, m) -> {
          Value x = d.within(d.ofRank(2, 2), -6, 6);
          d.call(m, x, d.positions(d.dtype, 0, x.extent(1) - 1, x.extent(0)));
        });
    return area;
  }

  private static Value reduce(Draft d, String method, Value x) {
    return d.call(
        method, x, option("axis", d.chance(0.85) ? d.axes(x) : null), d.maybe("keepdims"));
  }

  private static Value along(Draft d, String method, Step.Option... options) {
    Value x = d.any();
    return d.call(
        method,
        Stream.concat(Stream.of(x, option("axis", d.axis(x))), Stream.of(options)).toArray());
  }

  private static void scaled(Draft d, String method, Value x, int size, Step.Option option) {
    d.call(
        method,
        x,
        d.layerWeight(1, size),
        d.layerWeight(1, size),
        option,
        option("eps", d.oneOf(List.of(1e-3, 0.1))));
  }
}
