"""The ends of each dtype's range, infinities and NaN."""

from typing import Iterator

import numpy as np
from numpy import inf, nan

from cases import Case, array, case, mixed

UNSIGNED = array([0, 1, 6, 2**63 - 1, 2**63, 2**63 + 6, 2**64 - 6, 2**64 - 1], "uint64")
SQUARE = array([[4, 2, 0], [2, 5, 1], [0, 1, 3]])


def cases() -> Iterator[Case]:
    yield from divisors()
    yield from unsigned()
    yield from interpolations()
    yield from matrices()
    yield from (case("arange", 0.0, stop, step) for stop, step in ((1.0, inf), (-1.0, -inf), (1.0, -inf), (0.0, inf)))
    yield case("arange", 0.0, 1e-300, 1e300)
    for other in array([1, nan]), array([nan, 1]), array([1, 0], "int8"):
        yield from (case("array_equal", array([1, nan]), other, equal_nan=flag) for flag in (True, False))
    yield case("polyval", UNSIGNED[:3], UNSIGNED)
    yield from (case("linalg.eigvalsh", SQUARE.astype(dtype)) for dtype in ("bool", "int16", "uint64"))
    for dtype in "float16", "float64":
        yield case("nan_to_num", array([-inf, nan, inf, 2], dtype), nan=inf, posinf=999.0, neginf=-9.0)


def divisors() -> Iterator[Case]:
    for dtype in "int8", "int32", "int64":
        least = int(np.iinfo(dtype).min)
        values = array([least, least // 4 * 3, -1, 0, 7, 12, -(least + 1)], dtype)
        for name in "gcd", "lcm":
            yield from (case(name, values[:, None], values), case(name, values, 7), case(name, values, least))


def unsigned() -> Iterator[Case]:
    for name in "floor_divide mod fmod gcd lcm maximum fmin".split():
        yield case(name, UNSIGNED[:, None], UNSIGNED)
    for name in "add subtract multiply floor_divide mod gcd lcm maximum minimum fmax fmin bitwise_and bitwise_xor".split():
        yield from (case(name, UNSIGNED, 6), case(name, 6, UNSIGNED))
    for name, shift in ("bitwise_left_shift", np.left_shift), ("bitwise_right_shift", np.right_shift):
        yield case(name, UNSIGNED[:, None], array([0, 1, 63, 64, 2**63], "uint64")).like(shift)
        yield case(name, UNSIGNED, 3).like(shift)


def interpolations() -> Iterator[Case]:
    x = array([-inf, -1, 0, 0.5, 1, 2, inf, nan], "float64")
    for xp in [0, 1], [-inf, 1], [0, inf], [-inf, inf], [-1e308, 1e308]:
        for fp in [0, 10], [10, 10], [-inf, 10], [0, inf], [inf, inf], [-inf, inf], [nan, 10]:
            yield case("interp", x, array(xp, "float64"), array(fp, "float64"))
    yield from (case("interp", array([0.5]), array(xp), array([0, 10])) for xp in ([0, nan], [nan, 1]))
    steps = array([0, 0, 0.5, 0.5, 0.5, 1, 1], "float64")
    yield from (case("interp", x, steps, mixed(7), **ends) for ends in ({}, {"left": -20.0, "right": 20.0}))
    yield case("interp", x, array([0.75, -0.5], "float64"), array([inf, 1]), period=2.0)
    yield case("interp", mixed(40, dtype="float64") / 11, array([-1, 1], "float64"), array([0.1, 0.1], "float64")).exact()


def matrices() -> Iterator[Case]:
    """One matrix of NaN leaves the rest of its batch alone."""
    batch = np.stack([SQUARE, SQUARE * nan])
    yield from (case(f"linalg.{name}", batch) for name in ("det", "inv", "cholesky"))
    yield case("linalg.slogdet", batch).like(lambda a: dict(zip(("sign", "logabsdet"), np.linalg.slogdet(a), strict=True)))
    yield from (case("linalg.det", np.where(SQUARE == 5, nan, SQUARE)), case("linalg.det", array([[nan]])))
    yield case("linalg.cholesky", SQUARE + np.triu(SQUARE * nan, 1))
    yield case("linalg.cholesky", array([[1, 1.0003], [1.0003, 1.0007]]))
    sides = array([[1, nan], [2, 0], [3, 1]])
    yield from (case("linalg.solve", batch, mixed(2, 3, 1)), case("linalg.solve", SQUARE, sides))
    yield case("linalg.qr", batch).like(lambda a: dict(zip("qr", np.linalg.qr(a), strict=True))).up_to_sign()
    parts = "x", "residuals", "rank", "s"
    yield case("linalg.lstsq", mixed(3, 2), sides[:, 1]).like(
        lambda a, b: dict(zip(parts, (np.int64(part) if np.ndim(part) == 0 else part for part in np.linalg.lstsq(a, b, None)), strict=True))
    )
    yield from (case("linalg.matrix_rank", array([0, value])).like(lambda a: np.int64(np.linalg.matrix_rank(a))) for value in (nan, inf))
