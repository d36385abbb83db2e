"""Comparisons of whole arrays."""

from math import inf, nan
from typing import Iterator

from cases import Case, array, case, mixed

A = array([1, 100, 0, inf, inf, 1, nan])
B = array([1.000001, 100.1, 0.001, inf, -inf, inf, nan])


def cases() -> Iterator[Case]:
    for name in "isclose", "allclose":
        yield case(name, A, B)
        yield case(name, mixed(2, 1, dtype="int32"), mixed(2, 1))
        yield case(name, array([100]), array([100.1]), rtol=0.01)
        yield case(name, array([0]), array([0.001]), atol=0.01)
        yield case(name, A, A, equal_nan=True)
        yield case(name, mixed(0), mixed(0))
    for a, b in (A, A), (mixed(3), mixed(3, dtype="int8")), (mixed(3), mixed(1, 3)), (mixed(0), mixed(0)):
        yield case("array_equal", a, b)
    yield case("array_equal", array([2**53], "int64"), array([2**53 + 1], "int64"))
    yield from (case(name, A, B) for name in ("shares_memory", "may_share_memory"))
