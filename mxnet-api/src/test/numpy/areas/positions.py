"""Functions that take or give positions, and diagonals."""

from math import inf, nan
from typing import Any, Callable, Iterator

import numpy as np

from cases import Case, array, case, mixed

V = mixed(4)
M = mixed(2, 3)
EMPTY = mixed(0, 3)


def at(*positions: Any) -> np.ndarray:
    return array(positions, "int64")


def cases() -> Iterator[Case]:
    yield from gathering()
    yield from editing()
    yield from coordinates()
    yield from diagonals()


def gathering() -> Iterator[Case]:
    yield from (case("take", M, at(0, -1, 4)), case("take", M > 0, at([2], [-3]), axis=-1))
    yield from (case("take", M, array(1, "int32"), axis=0), case("take", V, array(-1, "int8")))
    yield from (case("take", M, at()), case("take", EMPTY, at(1), axis=1))
    yield from (case("take", V, at(-5, -1, 9), mode=mode) for mode in ("wrap", "clip"))
    yield from (case("take", V, bad).fails() for bad in (at(4), at(-5), at(2**32), array([1])))
    yield from (case("take", EMPTY, at(0)).fails(), case("take", M, at(0), axis=2).fails())
    for repeats in 2, 0, [2]:
        yield from (case("repeat", M, repeats), case("repeat", M > 0, repeats, axis=-1))
    yield from (case("repeat", M, [2, 0, 1], axis=1), case("repeat", M, [1, 2], axis=0))
    yield from (case("repeat", V, [0, 1, 2, 3]), case("repeat", array(3), 2), case("repeat", EMPTY, 2, axis=1))
    yield from (case("repeat", M, bad).fails() for bad in (-1, [1, 2]))


def editing() -> Iterator[Case]:
    for obj in -1, [2, 0, 2], at(0, -2), array([True, False, True], "bool"), [0, 1, 2]:
        yield case("delete", M, obj, axis=1)
    yield from (case("delete", M, [0, -1]), case("delete", M, at(1, 2)))
    yield from (case("delete", M > 0, 4), case("delete", V, 4).fails(), case("delete", V, [9]).fails())
    for obj in 1, [4, -1, 0, 3], at(2, 2, 0, 1):
        yield from (case("insert", V.astype("float64"), obj, values) for values in (9, 0.5, -V))
    yield from (case("insert", M, obj, mixed(2), axis=1) for obj in (1, [1], array(3, "int64"), [0, 3]))
    yield from (case("insert", M, 1, mixed(3), axis=0), case("insert", M, -1, 5))
    yield from (case("insert", at(1), 0, 2**62 + 1), case("insert", V, 5, 1).fails())


def named(function: Callable[..., Any]) -> Callable[..., dict[str, np.ndarray]]:
    return lambda *args, **options: dict(zip(("rows", "columns"), function(*args, **options), strict=True))


def coordinates() -> Iterator[Case]:
    for a in array([[0, nan], [0.5, -0.0]]), M > 0, M * 0, EMPTY, array(3), mixed(3, dtype="int16"):
        yield from (case("nonzero", a), case("flatnonzero", a))
    yield from (case("unravel_index", i, (2, 3)) for i in (at([5, 1]), array(4, "int32"), at()))
    yield from (case("unravel_index", at(i), (2, 3)).fails() for i in (6, -1))
    yield from (case("indices", (2, 3)), case("indices", (2,), dtype="float32"))
    yield from (case("diag_indices_from", mixed(2, 2, 2)), case("diag_indices_from", M).fails())
    for name in "tril_indices", "triu_indices":
        for n, options in (3, {}), (3, {"k": -1}), (2, {"k": 1, "m": 4}), (0, {}), (2, {"k": 5}):
            yield case(name, n, **options).like(named(getattr(np, name)))
    yield from (case("triu_indices_from", M, **o).like(named(np.triu_indices_from)) for o in ({}, {"k": 1}))


def fill_diagonal(a: np.ndarray, value: Any, **options: Any) -> np.ndarray:
    np.fill_diagonal(a, value, **options)
    return a


def diagonals() -> Iterator[Case]:
    for name in "diag diagflat tril triu".split():
        yield from (case(name, M), case(name, mixed(2)), case(name, M > 0, k=1), case(name, M, k=-1))
        yield from (case(name, EMPTY), case(name, mixed(0), k=1))
    yield from (case("diag", M, k=5), case("diagflat", array(3), k=-1))
    for name in "diagonal", "trace":
        yield from (case(name, M), case(name, M > 0, offset=1), case(name, M, offset=-4), case(name, EMPTY))
        yield from (case(name, mixed(2, 2, 3, dtype="int8"), axis1=-1, axis2=0), case(name, V).fails())
    for c in (
        case("fill_diagonal", M, -inf),
        case("fill_diagonal", mixed(2, 2, 2, dtype="int64"), 2**62 + 1),
        case("fill_diagonal", mixed(5, 2), 0),
        case("fill_diagonal", M, array([1, 2], "int32")),
        case("fill_diagonal", mixed(5, 2), array([1, 2, 3]), wrap=True),
        case("fill_diagonal", V, 0).fails(),
    ):
        yield c.like(fill_diagonal)
