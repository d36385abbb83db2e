"""Sums, statistics and differences."""

from math import inf, nan
from typing import Any, Iterator

import numpy as np

from cases import Case, array, case, mixed

M = mixed(2, 3)
CUBE = mixed(2, 2, 2)
BOOLS = M > 0
ALIASES = "product amax amin sometrue".split()
MAIN = "sum prod mean std var max min all any argmax argmin median".split()

METHODS = (
    "inverted_cdf averaged_inverted_cdf closest_observation interpolated_inverted_cdf "
    "hazen weibull median_unbiased normal_unbiased"
).split()


def cases() -> Iterator[Case]:
    for name in MAIN + ALIASES:
        yield from (case(name, M), case(name, M, axis=-1, keepdims=True))
    for name in MAIN:
        yield from (case(name, BOOLS, axis=0), case(name, array([100, 101, 7], "int8")))
        yield from (case(name, array([[1, nan, inf], [2, 5, 5]]), axis=1), case(name, array(3)))
        yield case(name, mixed(0, 2), axis=1)
        yield from (case(name, array([1.5, 2], "float16")), case(name, mixed(2, dtype="int16")))
        yield case(name, M, axis=2).fails()
        if not name.startswith("arg"):
            yield case(name, CUBE, axis=(0, -1))
        empty = case(name, mixed(0, 2), axis=0)
        yield empty.fails() if name[-3:] in ("max", "min") else empty
    for name in "sum prod product mean std var cumsum".split():
        yield case(name, M, dtype="float64")
    yield case("sum", array([200, 200], "uint8"))
    yield case("sum", array([2**53, 1], "int64"))
    yield case("sum", array([0.75, 0.75]), dtype="int32")
    yield case("mean", array([2**31 - 1] * 3, "int32"))
    yield from (case(name, M, ddof=1) for name in ("std", "var"))
    yield from (case("var", M, axis=0, ddof=2), case("var", M, axis=0, ddof=3))
    yield from (case(name, M, axis=0, ddof=ddof) for name in ("std", "var") for ddof in (0.5, 2.5))
    yield from other_dtypes()
    for a in M, BOOLS, array([100, 100], "int8"), mixed(0), array(3):
        yield case("cumsum", a)
    yield case("cumsum", M, axis=-2)
    yield from without_axes()
    yield from masks()
    yield from starts()
    yield from averages()
    yield from quantiles()
    yield from differences()


def other_dtypes() -> Iterator[Case]:
    for name in "sum prod cumsum".split():
        yield from (case(name, array([200, 100]), dtype=dtype) for dtype in ("uint8", "int16", "uint64", "bool"))
    yield from (case("mean", array([3, 8], "int8"), dtype="uint8"), case("mean", array([6e4, 6e4, 1], "float16")))
    yield from (case(name, array([1, inf, 2], "float16")) for name in ("sum", "mean"))
    large = array([2**63 + 1, 5, 2**64 - 1, 2**64 - 2, 0], "uint64")
    yield from (case(name, large) for name in "max min argmax argmin all any median".split())
    yield from (case("min", large, where=large > 5, initial=7), case("quantile", large, 0.75, method="lower"))


def without_axes() -> Iterator[Case]:
    for name in "sum prod max min all any argmax argmin cumsum".split():
        yield from (case(name, array(3), axis=0), case(name, array(3, "int8"), axis=-1))
        yield case(name, array(3), axis=1).fails()
    yield from (case("max", array(3), axis=0, keepdims=True), case("argmin", array(3), axis=0, keepdims=True))
    yield case("sum", array(3), axis=0, where=array(False, "bool"), initial=2)


def masks() -> Iterator[Case]:
    row, none = array([True, False, True], "bool"), array(False, "bool")
    for name in "sum prod product max amax min amin all any sometrue mean std var".split():
        start = {"initial": 1} if name[-3:] in ("max", "min") else {}
        yield case(name, M, where=row, **start)
        if name in MAIN:
            yield case(name, M, axis=0, keepdims=True, where=row, **start)
            yield case(name, array([[2, nan, 5], [3, inf, 0]]), axis=-1, where=row, **start)
            yield from (case(name, a, where=M < 5, **start) for a in (BOOLS, mixed(2, 3, dtype="int8")))
            yield from (case(name, array(3), where=none, **start), case(name, mixed(0, 3), axis=0, where=row, **start))
            yield from (case(name, M[0], where=wrong, **start).fails() for wrong in (BOOLS, M[0]))
    yield from (case("var", M, axis=1, ddof=ddof, where=M < 5) for ddof in (1, 3))
    yield from (case(name, M, where=row, dtype="float64") for name in ("sum", "mean"))
    yield case("max", M, where=row).fails()


def starts() -> Iterator[Case]:
    whole = mixed(2, 3, dtype="int8")
    for name in "sum prod product max amax min amin".split():
        yield from (case(name, M, axis=0, initial=2), case(name, whole, axis=1, initial=2.5))
    for name in "sum prod max min".split():
        yield from (case(name, mixed(0, 2), axis=axis, initial=3) for axis in (0, 1))
        yield from (case(name, M, initial=nan), case(name, BOOLS, initial=1), case(name, whole, initial=inf).refused())
        yield case(name, array([1], "int64"), initial=2**53 + 1)
    yield from (case("max", M, axis=1, where=M > 4, initial=-inf), case("max", whole, initial=300).refused())


def averages() -> Iterator[Case]:
    for c in (
        case("average", M),
        case("average", mixed(3, dtype="int32"), weights=array([1, 2, 4], "int64")),
        case("average", M, axis=-1, weights=array([1, 2, 4])),
        case("average", M, axis=0, weights=abs(M)),
        case("average", M, keepdims=True),
        case("average", M, axis=1, weights=array([1, 2, 4]), keepdims=True),
    ):
        yield c
        yield case("average_and_weight", *c.args, **c.options).like(average_and_weight)


def average_and_weight(a: np.ndarray, **options: Any) -> dict[str, Any]:
    return dict(zip(("average", "sum_of_weights"), np.average(a, returned=True, **options), strict=True))


def quantiles() -> Iterator[Case]:
    for name, whole in ("percentile", 100.0), ("quantile", 1.0):
        yield case(name, M, 0.3 * whole)
        yield case(name, mixed(7, dtype="float64"), 0.37 * whole)
        yield case(name, M, array([0, 0.25, 1]) * whole, axis=1, keepdims=True)
        yield case(name, CUBE, array([0.5]) * whole, axis=(0, 2))
        yield case(name, M, array([[0.1], [0.9]]) * whole)
        yield case(name, M, 1.01 * whole).fails()
        for method in "linear lower higher midpoint nearest".split():
            yield case(name, mixed(6, dtype="int32"), 0.5 * whole, method=method)
    ranks = array([0, 0.05, 0.125, 0.25, 0.375, 0.4, 0.5, 0.625, 0.95, 1], "float64")
    for method in METHODS:
        yield case("quantile", mixed(4, dtype="float64"), ranks, method=method)
        yield case("percentile", mixed(7, dtype="int32"), 30.0, method=method)
        yield case("quantile", array([[1, nan, 3], [2, 7, 4]]), 0.6, axis=1, method=method)
    yield from (case("quantile", a, ranks[1:3]) for a in (M, mixed(3, dtype="int32")))
    yield case("quantile", mixed(2, 1, 2, 1, 2, 1, 2), 0.3, axis=(4, 0))
    yield case("quantile", array([5]), 0.3, method="hazen")
    yield case("quantile", CUBE, array([[0.3], [0.6]]), axis=(0, 2), keepdims=True, method="weibull")


def differences() -> Iterator[Case]:
    yield from (case("diff", M), case("diff", M, axis=0), case("diff", M, n=2), case("diff", M, n=0))
    yield from (case("diff", BOOLS, n=2), case("diff", mixed(1)), case("diff", mixed(3, dtype="int16")))
    for end in "prepend", "append":
        for value in 2, 0.5, array(4), mixed(2, 2, dtype="float64"), mixed(2, 0):
            yield case("diff", M, **{end: value})
        yield from (case("diff", M, **{end: wrong}).fails() for wrong in (mixed(2), mixed(1, 1)))
        yield from (case("diff", array([3, 1], "uint8"), **{end: value}) for value in (5, 0.5))
    yield case("diff", M, n=2, axis=0, prepend=mixed(2, 3) ** 2, append=1.0)
    yield from (case("diff", M, n=0, prepend=1), case("diff", array(3), n=0), case("diff", array(3)).fails())
    yield from (case("diff", BOOLS, prepend=array(True, "bool")), case("diff", mixed(2, 0), prepend=1, append=3))
    yield from (case("diff", array([1], "int64"), append=2**62 + 2), case("diff", M, n=-1).fails())
    yield from (case("diff", mixed(2, 1, 2, 1, 1, 2), axis=2, prepend=0), case("diff", M, n=5))
    yield case("diff", array([0, 1] * 20 + [0], "int64"), n=40)
    yield case("ediff1d", mixed(3, dtype="int16"), to_begin=array([[8], [9]], "int64"), to_end=array(1, "int8"))
    yield case("ediff1d", M, to_end=array([0.5], "float16"))
    yield from (case("ediff1d", mixed(3, dtype="int32"), to_end=array([0.5])).fails(), case("ediff1d", mixed(0), to_end=1.0))
    yield from (case("ediff1d", M), case("ediff1d", mixed(1)), case("ediff1d", mixed(3, dtype="int32")))
    yield case("ediff1d", M, to_begin=1.0, to_end=array([8, 9]))
    yield case("ediff1d", M, to_begin=array([8, 9]), to_end=2.0)
    x, xp, fp = array([[-1, 0.5], [2, 9]]), array([0, 1, 4], "int32"), array([3, 5, -1])
    yield from (case("interp", x, xp, fp), case("interp", x, xp, fp, left=7.0, right=8.0))
    yield case("interp", x, xp, fp, period=5.0)
    yield from (case("polyval", mixed(3), M), case("polyval", mixed(3, dtype="int32"), array([0.5])))
