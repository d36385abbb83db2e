package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.catalogue.Area.Takes.ANY;
import static dev.typedmx.api.programs.catalogue.Area.Takes.REALS;
import static dev.typedmx.api.programs.catalogue.ShapeCalls.on;
import static dev.typedmx.api.programs.form.Step.option;

import java.util.List;

/** Images, resampling, and sparse arrays. */
final class ImageCalls {
  private ImageCalls() {}

  static Area images() {
    Area area = new Area();
    area.add(
        ANY, "npx.image,nd.image: flipLeftRight flipTopBottom", (d, m) -> d.call(m, picture(d)));
    area.add(
        REALS,
        "npx.image,nd.image: randomFlipLeftRight",
        (d, m) -> d.call(m, picture(d), option("p", d.coin() ? 1.0 : 0.0)));
    area.add(
        ANY,
        "npx.image,nd.image: crop",
        (d, m) -> {
          Value x = picture(d);
          int width = d.between(1, x.extent(-2));
          int height = d.between(1, x.extent(-3));
          d.call(
              m,
              x,
              d.between(0, x.extent(-2) - width),
              d.between(0, x.extent(-3) - height),
              width,
              height);
        });
    area.add(
        REALS,
        "npx.image,nd.image: normalize",
        (d, m) -> {
          Value x =
              d.such(it -> it.rank() == 4 && it.extent(1) == 3).orElseGet(() -> d.data(3, 2, 4));
          d.call(
              m,
              x,
              option("mean", new double[] {0.5, 0.25, -1}),
              option("std", new double[] {0.5, 2, 1}));
        });
    area.add(REALS, "nd: upSampling", on(4, 4, (d, m, x) -> d.call(m, List.of(x), 2, "NEAREST")));
    area.add(
        REALS,
        "nd.contrib: adaptiveAvgPooling2D",
        on(4, 4, (d, m, x) -> d.call(m, x, d.each(2, i -> d.between(1, x.extent(i + 2))))));
    area.add(
        REALS,
        "nd.contrib: bilinearResize2D",
        on(
            4,
            4,
            (d, m, x) ->
                d.call(
                    m,
                    x,
                    option("height", d.between(1, 5)),
                    option("width", d.between(1, 5)),
                    d.maybe("alignCorners"))));
    area.add(
        REALS,
        "nd: im2col",
        on(
            4,
            4,
            (d, m, x) -> d.call(m, x, d.each(2, i -> d.between(1, Math.min(2, x.extent(i + 2)))))));
    return area;
  }

  static Area sparse() {
    Area area = new Area();
    area.add(
        REALS,
        "nd.sparse: abs square relu tanh negative",
        on(2, 2, (d, m, x) -> dense(d, d.call(m, stored(d, x, d.word("CSR ROW_SPARSE"))))));
    area.add(
        REALS,
        "nd.sparse: elemwiseAdd elemwiseSub elemwiseMul",
        on(
            2,
            2,
            (d, m, x) -> {
              String type = d.word("CSR ROW_SPARSE");
              Value other = d.shaped(x.shape());
              dense(d, d.call(m, stored(d, x, type), d.coin() ? other : stored(d, other, type)));
            }));
    area.add(
        REALS,
        "nd.sparse: dot",
        on(2, 2, (d, m, x) -> d.call(m, stored(d, x, "CSR"), d.shaped(x.extent(1), 3))));
    area.add(
        REALS,
        "nd.sparse: sum mean",
        on(2, 2, (d, m, x) -> d.call(m, stored(d, x, "CSR"), option("axis", d.between(0, 1)))));
    return area;
  }

  private static Value picture(Draft d) {
    return d.such(x -> x.rank() == 3 && x.extent(2) == 3)
        .orElseGet(() -> d.data(d.between(1, 4), d.between(1, 4), d.oneOf(1, 3)));
  }

  private static Value stored(Draft d, Value x, String type) {
    return d.hide(d.call("nd.sparse.castStorage", x, type));
  }

  private static void dense(Draft d, Value sparse) {
    d.call("nd.castStorage", d.hide(sparse), "DENSE");
  }
}
