"""Element-wise functions of two operands, either of which may be a number."""

from math import inf, nan
from typing import Any, Iterator

import numpy as np

from cases import Case, array, case, mixed

REAL = (
    "add subtract multiply divide true_divide floor_divide mod remainder fmod power pow maximum "
    "minimum fmax fmin arctan2 atan2 hypot copysign logaddexp equal not_equal less less_equal "
    "greater greater_equal logical_and logical_or logical_xor"
).split()
WHOLE = "bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift gcd lcm".split()
NUMPYS = {
    "pow": np.power,
    "atan2": np.arctan2,
    "bitwise_left_shift": np.left_shift,
    "bitwise_right_shift": np.right_shift,
}
X = array([-7, 0, 2.5, 3])
N = array([7, 0, 2, 3], "int32")
BOOLS = array([True, False], "bool")
LARGE = array([2**53 + 1, -(2**62) - 1, -(2**63)], "int64")


def binary(name: str, a: Any, b: Any) -> Case:
    return case(name, a, b).like(NUMPYS.get(name) or getattr(np, name))


def cases() -> Iterator[Case]:
    for name in REAL:
        yield binary(name, array([-7, 0, 1, 3, nan, inf, -3, 2]), array([2, -2, 0, 3, 1, 2, inf, nan]))
        yield binary(name, array([[1], [-3]], "int32"), array([2, 1.5]))
        yield binary(name, array([5, 1], "uint8"), array([2, 3], "int64"))
        yield from (binary(name, X, 3), binary(name, 3, N), binary(name, N, 2.5), binary(name, 2.5, X))
    for name in WHOLE:
        yield binary(name, array([[12], [-6]], "int8"), N)
        yield from (binary(name, N, 6), binary(name, 6, N), binary(name, BOOLS, 3))
        yield binary(name, X, X).fails()
    for name in "add multiply divide floor_divide mod power maximum less logical_or".split():
        yield binary(name, BOOLS, array([True, True], "bool"))
        yield binary(name, BOOLS, 2)
        yield binary(name, array(7), array(2))
        yield binary(name, mixed(0, 2, dtype="int32"), array([1, 2], "int32"))
        yield binary(name, array([1.5, 7], "float16"), array([2, 3], "float16"))
        yield binary(name, X, mixed(3)).fails()
    yield from ldexp()
    yield from exact_integers()
    yield from numbers_arrive_intact()
    yield from choices()
    yield case("floor_divide", array([1, -1], "float64"), 0.1)
    yield case("logaddexp", array([1000, -1000, -inf, inf]), array([1000, -1001, -inf, inf]))
    yield case("copysign", array([1, 0, -2, 3]), array([-0.0, -1, 0, -inf])).exact()
    yield case("maximum", array([1, 5]), array([0.1, 6.1], "float64"))


def ldexp() -> Iterator[Case]:
    yield from (case("ldexp", X, N), case("ldexp", N, -1), case("ldexp", 1.5, N), case("ldexp", 3, N))


def exact_integers() -> Iterator[Case]:
    for name in "floor_divide", "mod", "fmod":
        yield case(name, array([7, -7, 7, -7, 5, 5], "int32"), array([2, 2, -2, -2, 0, -1], "int32"))
        yield case(name, LARGE, array([3, -7, -1], "int64"))
        yield case(name, N, 0)
    yield case("power", array([3, -7, 0], "int64"), array([39, 21, 0], "int64"))
    yield case("power", array([3], "int32"), 19)
    yield case("power", N, -1).fails()
    for name in "add", "subtract", "less", "equal", "maximum":
        yield case(name, array([44, 255], "uint8"), 300)
        yield case(name, array([44, 255], "uint8"), -1)
        yield case(name, array([5], "int32"), 2**40)
        yield case(name, array([5], "int64"), 2**53 + 1).refused()
    yield case("add", LARGE, 2**53)
    for name in "equal not_equal less less_equal greater greater_equal".split():
        yield case(name, LARGE[:, None], array([2**53, 2**53 + 1, 2**63 - 1], "int64"))
        yield from (case(name, LARGE, 2**53), case(name, -(2**62), LARGE))
        yield case(name, array([2**64 - 1, 2**63, 1], "uint64"), array([2**64 - 2], "uint64"))


def numbers_arrive_intact() -> Iterator[Case]:
    for dtype in "float32", "float64":
        limits = np.finfo(dtype)
        for number in -0.0, inf, -inf, nan, 0.1, limits.max, limits.tiny, limits.smallest_subnormal:
            one = array([1], dtype)
            yield case("multiply", one, float(number)).exact()
            yield case("where", array([False], "bool"), one, float(number)).exact()
            yield case("full_like", one, float(number)).exact()
            yield case("full", (1,), float(number), dtype=dtype).exact()


def choices() -> Iterator[Case]:
    mask = array([True, False, True, False], "bool")
    for x, y in (X, N), (X, 2), (2, N), (N, 0.5), (0.5, X), (1, 0), (1.5, -inf), (mask, ~mask):
        yield case("where", mask, x, y)
    yield case("where", array([[0.5], [0]]), array(1, "int8"), array([2, 3], "int8"))
    yield case("where", mask, N, 2**62 + 1)
    yield case("where", mixed(0, dtype="bool"), mixed(0), 1)
    yield case("where", mask.reshape(1, 2, 1, 1, 1, 2), mixed(2), 1)
    yield case("clip", array([-7, nan, 0.5, inf]), 0, 1)
    yield case("clip", X, -inf, 2.75)
    yield case("clip", N, 1, 3)
    yield case("clip", N, 0.5, 2.5)
    yield case("clip", N, 5, 1)
    yield case("clip", array([16777217, 16777300], "int32"), 0, 16777219)
    yield case("clip", LARGE, -(2**62), 2**62 + 1)
    yield case("clip", array([0, 1], "float64"), 0.1, 0.7).exact()
    yield case("clip", X, array([0, 1, 0, 0]), array([2]))
