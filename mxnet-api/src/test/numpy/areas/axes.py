"""More axes than the library's kernels have room for."""

from typing import Iterator

import numpy as np

from cases import Case, case, mixed

ODD = mixed(2, 1, 2, 1, 2, 1)
EVEN = mixed(2, 1, 2, 1, 2) + 12
SIX = mixed(2, 2, 2, 2, 2, 2)
SEVEN = mixed(2, 3, 1, 2, 2, 1, 2)


def cases() -> Iterator[Case]:
    for name in "add subtract multiply divide mod maximum less equal hypot logical_and isclose".split():
        yield case(name, ODD, EVEN)
    for name in "add floor_divide bitwise_xor greater lcm".split():
        yield case(name, ODD.astype("int64"), EVEN.astype("int32"))
    yield from (case("add", mixed(0, 1, 2, 1, 2, 1), EVEN), case("add", ODD, mixed(3, 2, 1, 2, 1, 2)).fails())
    yield from (case("where", ODD > 0, EVEN, ODD), case("broadcast_to", ODD, (2,) * 6))
    yield case("broadcast_to", ODD, (1, 2, 2, 2, 2, 2, 2))
    yield case("broadcast_to", mixed(1, 1, 1, 1, 1, 3, 1, dtype="float64"), (2, 1, 2, 1, 2, 3, 2))
    yield from (case(name, SEVEN, **axis) for name in ("sum", "mean", "max") for axis in ({}, {"axis": -1}))
    for name in "sum mean std var max min all any".split():
        yield case(name, SIX, axis=(0, -2, 2))
    yield from (case("prod", SIX, axis=(1, 3, 5), keepdims=True), case("sum", SIX[:0], axis=(0, 2, 4)))
    yield from permutations()
    yield from (case("tile", mixed(3, 2, 3), (2, 3, 2)), case("tile", ODD, (1, 2, 1, 2, 1, 2)))
    yield from (case("split", SIX, 2, axis=3), case("array_split", SEVEN, [1, 1], axis=1))
    yield from (case("nonzero", SEVEN > 5), case("nonzero", SIX[:0]))
    yield from (case("kron", ODD, EVEN), case("kron", mixed(3), SEVEN))
    yield from (case("dot", SEVEN, mixed(2, 2, 3)), case("dot", SEVEN, mixed(2)), case("inner", mixed(3, 2), SEVEN))
    yield from (case("dot", SEVEN, mixed(3, 2)).fails(), case("matmul", mixed(2, 1, 2, 1, 2, 1, 1, 2), EVEN[..., None, None] * mixed(2, 1)))
    yield case("tensordot", SEVEN, mixed(2, 3), (1, -1), (1, 0)).like(lambda a, b, *axes: np.tensordot(a, b, axes))
    yield case("tensordot", SEVEN, mixed(1, 2, 3), 2)


def permutations() -> Iterator[Case]:
    yield from (case("transpose", a) for a in (SEVEN, SEVEN[:, :0], SEVEN > 0))
    yield case("transpose", SEVEN, (3, -1, 1, 0, 2, 5, 4))
    yield from (case("transpose", SEVEN, axes).fails() for axes in ((1, 0), (0, 0, 1, 2, 3, 4, 5)))
    yield from (case("moveaxis", SEVEN, 1, -1), case("moveaxis", SEVEN, (4, 1), (0, 3)))
    yield from (case("rollaxis", SEVEN, 1, start=start) for start in (0, 5, -1, 7))
    yield from (case("rollaxis", SEVEN, 1, start=8).fails(), case("swapaxes", SEVEN, 1, 4))
    yield from (*(case("rot90", SEVEN, k=k) for k in (1, 2, -1)), case("flip", SEVEN, axis=(0, 1, 4)))
