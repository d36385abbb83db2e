"""Element-wise functions of one array."""

from math import inf, nan
from typing import Any, Iterator

import numpy as np

from cases import Case, array, case, mixed

EDGES = array([-2.5, -0.5, 0, 0.5, 1.5, 2.5, nan, inf, -inf])
LARGE = array([2**53 + 1, -(2**62) - 1], "int64")
BOOLS = array([True, False], "bool")
REAL = (
    "sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arccosh arctanh exp expm1 log log2 "
    "log10 log1p sqrt cbrt ceil floor trunc fix rint fabs degrees rad2deg radians deg2rad"
).split()


def cases() -> Iterator[Case]:
    for name in REAL:
        yield case(name, EDGES)
        yield case(name, array([0.3, 1.7], "float64"))
        yield case(name, array([0, 1, 20], "int16"))
    for name in "sin cos tan sinh cosh tanh".split():
        yield case(f"a{name}", EDGES).like(getattr(np, f"arc{name}"))
    for name in "abs absolute negative sign square reciprocal around round".split():
        yield case(name, EDGES)
        yield case(name, array([-7, 1, 3], "int8"))
    for name in "abs negative sign square around sqrt rint isnan".split():
        yield case(name, array(-2.5))
        yield case(name, mixed(0, 2))
        yield case(name, array([-1.5, 2.5], "float16"))
    for name in "abs negative sign square around".split():
        yield case(name, LARGE)
    for name in "abs square logical_not isnan".split():
        yield case(name, BOOLS)
    yield case("abs", array([200], "uint8"))
    yield case("abs", array([-0.0])).exact()
    for name in "around", "round":
        yield case(name, array([0.125, 2.675, -1.5], "float64"), decimals=2)
        yield case(name, array([25, 35, -14, 16], "int32"), decimals=-1)
    for name in "isnan isinf isfinite isposinf isneginf logical_not".split():
        yield case(name, EDGES)
        yield case(name, array([0, 3], "int32"))
    for name in "invert", "bitwise_not", "bitwise_invert":
        yield from (case(name, a).like(np.invert) for a in (LARGE, BOOLS))
    yield case("invert", EDGES).fails()
    yield case("nan_to_num", EDGES).exact()
    yield case("nan_to_num", EDGES, nan=1.0, posinf=2.0, neginf=-3.0)
    yield case("nan_to_num", LARGE)
    for dtype in "int32", "bool", "float16", "float64", "int16":
        yield case("cast", array([-2.5, 0, 0.5, 7.75]), dtype).like(astype)


def astype(a: np.ndarray, dtype: Any) -> np.ndarray:
    return a.astype(dtype)
