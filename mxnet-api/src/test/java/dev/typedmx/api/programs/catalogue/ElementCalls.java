package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.catalogue.Area.Takes.ANY;
import static dev.typedmx.api.programs.catalogue.Area.Takes.HOLES;
import static dev.typedmx.api.programs.catalogue.Area.Takes.REALS;
import static dev.typedmx.api.programs.catalogue.Area.Takes.WHOLES;
import static dev.typedmx.api.programs.form.Step.option;

import dev.typedmx.DType;
import java.util.List;

/** Element-wise functions. */
final class ElementCalls {
  private ElementCalls() {}

  static Area unary() {
    Area area = new Area();
    area.add(
        ANY,
        "np,nd: abs negative square sign zerosLike onesLike np: copy positive nd: identity npx,nd: relu",
        (d, m) -> d.call(m, d.anyOrScalar()));
    area.add(
        HOLES,
        """
        np,nd: sin cos tanh arctan arcsinh floor ceil rint trunc fix round degrees radians
        np: fabs nanToNum npx,nd: sigmoid softsign erf nd: logSigmoid mish hardSigmoid
        nd.contrib: divSqrtDim
        """,
        (d, m) -> d.call(m, d.any()));
    area.add(HOLES, "np,nd: exp expm1 sinh cosh", (d, m) -> d.call(m, d.within(d.any(), -5, 5)));
    area.add(
        HOLES,
        "np,nd: log log2 log10 log1p sqrt cbrt reciprocal nd: rsqrt rcbrt npx,nd: gamma gammaln digamma",
        (d, m) -> d.call(m, d.within(d.any(), 0.05, 6)));
    area.add(
        HOLES,
        "np,nd: arcsin arccos arctanh tan npx,nd: erfinv",
        (d, m) -> d.call(m, d.within(d.any(), -0.95, 0.95)));
    area.add(HOLES, "np,nd: arccosh", (d, m) -> d.call(m, d.within(d.any(), 1.25, 100)));
    area.add(
        HOLES,
        "npx,nd: smoothL1",
        (d, m) -> d.call(m, d.any(), option("scalar", d.positiveReal())));
    area.add(
        HOLES,
        "nd.contrib: quadratic",
        (d, m) ->
            d.call(m, d.any(), option("a", d.real()), d.maybe("b", d.real()), d.maybe("c", 1.0)));
    area.add(
        ANY,
        "np,nd: clip",
        (d, m) ->
            d.call(
                m,
                d.any(),
                d.isWhole() ? (Object) 2 : (Object) (-0.5),
                d.isWhole() ? d.oneOf(List.of(5, 200, 16_777_219)) : (Object) d.positiveReal()));
    area.add(
        HOLES, "np: isnan isfinite isinf np,nd: logicalNot", (d, m) -> use(d, d.call(m, d.any())));
    area.add(
        ANY,
        "np,npx,nd: cast",
        (d, m) ->
            d.call(m, d.call(m, d.any(), d.isWhole() ? DType.INT64 : DType.FLOAT64), d.dtype));
    area.add(ANY, "np: fullLike", (d, m) -> d.call(m, d.any(), d.between(0, 3)));
    area.add(WHOLES, "np: invert", (d, m) -> d.call(m, d.any()));
    // Samplers, in the forms that leave nothing to chance.
    area.add(REALS, "npx,nd: dropout", (d, m) -> d.call(m, d.any(), option("p", 0.0)));
    area.add(
        REALS,
        "np.random: normal laplace",
        (d, m) -> d.call("np.add", d.any(), d.call(m, d.real(), 0.0)));
    return area;
  }

  static Area binary() {
    Area area = new Area();
    area.add(ANY, "np,nd: add subtract multiply", ElementCalls::withArrayOrNumber);
    area.add(ANY, "np,nd: maximum minimum np: fmax fmin", ElementCalls::withArrayOrNumber);
    area.add(
        ANY,
        "nd: broadcastAdd broadcastSub broadcastMul broadcastMaximum broadcastMinimum",
        (d, m) -> withArray(d, m, d.any()));
    area.add(
        HOLES,
        "np: hypot logaddexp copysign nd: broadcastHypot",
        (d, m) -> withArray(d, m, d.any()));
    area.add(
        ANY,
        "nd: elemwiseAdd elemwiseSub elemwiseMul",
        (d, m) -> {
          Value x = d.any();
          d.call(m, x, d.shaped(x.shape()));
        });
    area.add(
        ANY,
        "npx,nd: addN",
        (d, m) -> {
          Value x = d.any();
          d.call(m, List.of(x, d.shaped(x.shape()), d.shaped(x.shape())));
        });
    area.add(HOLES, "np,nd: divide np: arctan2 nd: broadcastDiv", ElementCalls::byPositive);
    area.add(ANY, "np: mod fmod floorDivide nd: modulo broadcastMod", ElementCalls::byPositive);
    area.add(ANY, "np,nd: power nd: broadcastPower", ElementCalls::power);
    area.add(
        ANY,
        "np,nd: equal notEqual greater greaterEqual np: less lessEqual nd: lesser lesserEqual",
        (d, m) -> use(d, withArrayOrNumber(d, m)));
    area.add(
        ANY,
        """
        nd: broadcastEqual broadcastNotEqual broadcastGreater broadcastLesserEqual broadcastLogicalOr
        np,nd: logicalAnd logicalOr logicalXor
        """,
        (d, m) -> use(d, withArray(d, m, d.any())));
    area.add(
        ANY,
        "np,nd: where",
        (d, m) -> {
          Value x = d.any();
          d.call(
              m,
              d.positions(m.equals("np.where") ? DType.BOOL : d.dtype, 0, 1, x.shape()),
              x,
              m.equals("np.where") ? d.beside(x) : d.shaped(x.shape()));
        });
    area.add(WHOLES, "np: bitwiseAnd bitwiseOr bitwiseXor gcd", (d, m) -> withArray(d, m, d.any()));
    area.add(
        WHOLES,
        "np: bitwiseLeftShift bitwiseRightShift",
        (d, m) -> d.call(m, d.any(), d.between(0, 7)));
    return area;
  }

  /** Brings flags back into the program. */
  static void use(Draft d, Value flags) {
    if (flags.tensor().dtype() == DType.BOOL && d.coin()) {
      d.call("np.where", flags, d.beside(flags), d.coin() ? d.shaped(flags.shape()) : 0);
    } else if (flags.tensor().dtype() != d.dtype && d.coin()) {
      d.call("np.cast", flags, d.dtype);
    }
  }

  private static Value withArray(Draft d, String method, Value x) {
    Value other = d.chance(0.15) ? x : d.beside(x);
    return d.coin() ? d.call(method, x, other) : d.call(method, other, x);
  }

  private static Value withArrayOrNumber(Draft d, String method) {
    Value x = d.anyOrScalar();
    if (x.rank() > 0 && d.chance(0.7)) {
      return withArray(d, method, x);
    }
    return d.coin() ? d.call(method, x, d.number()) : d.call(method, d.number(), x);
  }

  private static void byPositive(Draft d, String method) {
    Value x = d.any();
    if (!method.contains("broadcast") && d.chance(0.3)) {
      d.call(method, x, d.isWhole() ? (Object) d.oneOf(2, 7, 100) : (Object) d.positiveReal());
    } else if (d.isWhole() || d.coin()) {
      d.call(method, x, d.weight(1, d.isWhole() ? 9 : 2, d.thinned(x.shape())));
    } else {
      d.call(method, x, d.within(d.beside(x), 0.1, 100));
    }
  }

  private static void power(Draft d, String method) {
    Value x = d.any();
    if (!method.contains("broadcast") && d.coin()) {
      d.call(method, x, d.between(d.isWhole() ? 0 : 1, 3));
    } else if (d.isWhole()) {
      d.call(method, x, d.positions(d.dtype, 0, d.oneOf(3, 20), d.thinned(x.shape())));
    } else {
      d.call(method, d.within(x, 0.1, 5), d.beside(x));
    }
  }
}
