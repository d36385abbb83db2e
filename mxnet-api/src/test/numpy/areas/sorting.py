"""Sorting, distinct values and counting."""

from math import inf, nan
from typing import Any, Callable, Iterator

import numpy as np

from cases import Case, array, case, mixed

M = mixed(2, 3)
REPEATS = array([[3, 1, 3], [0, 1, 3], [3, 1, 3]], "int32")
UNIQUES = {
    "unique_counts": ["values", "counts"],
    "unique_inverse": ["values", "inverse_indices"],
    "unique_all": ["values", "indices", "inverse_indices", "counts"],
}


def cases() -> Iterator[Case]:
    for name in "sort", "argsort":
        yield from (case(name, M), case(name, M, axis=0), case(name, M, axis=None))
        for a in array([True, False], "bool"), mixed(3, dtype="float16"), mixed(3, dtype="int16"):
            yield case(name, a)
        yield from (case(name, mixed(0, 2)), case(name, M, axis=2).fails())
        yield case(name, array([2**53 + 1, 2**53], "int64"))
        for dtype in "float32", "float64":
            yield case(name, array([[nan, 2, inf, -inf], [3, 1, 2, 0]], dtype))
        yield case(name, array([1, nan, inf, 2]), descending=True).like(descending(name))
    for name in "unique", "unique_values", *UNIQUES:
        like = unique(UNIQUES[name]) if name in UNIQUES else np.unique
        for a in REPEATS, array([nan, 2, inf, nan, 2]), REPEATS[0] > 1, mixed(0), array(3):
            yield case(name, a).like(like)
        yield from (case(name, REPEATS, axis=axis).like(like) for axis in (0, -1))
        yield case(name, array([nan, 2, inf, nan, 2]), equal_nan=False).like(like)
    yield from (case("unique", mixed(0, 2), axis=axis) for axis in (0, 1))
    large = array([2**63 + 1, 5, 2**64 - 1, 2**64 - 2, 5, 0], "uint64")
    yield from (case("sort", large), case("argsort", large, kind="stable"), case("unique", large))
    yield from kinds()
    yield from counting()


def kinds() -> Iterator[Case]:
    """The library's sort happens to keep the ties of up to 16 elements."""
    ties = mixed(2, 20, dtype="int32") % 3
    odd = array([0.0, nan, -0.0, inf, 1.0] * 4)
    for name in "sort", "argsort":
        yield from (case(name, M, kind=kind) for kind in ("quicksort", "mergesort", "heapsort", "stable"))
        yield from (case(name, odd, kind="stable").exact(), case(name, mixed(0, 2), kind="stable"))
        yield from (case(name, M, axis=axis, kind="stable") for axis in (0, None))
    yield from (case("argsort", a, kind="stable") for a in (ties, ties[0] > 0, ties[0] + np.array([2**60])))
    yield from (case("argsort", ties.T, axis=0, kind="mergesort"), case("argsort", array(3), kind="stable"))
    yield case("argsort", ties, kind="stable", descending=True).like(lambda a, kind, descending: np.argsort(-a, kind=kind))
    yield from (case("argsort", array(3)), case("sort", array(3)).fails())


def descending(name: str) -> Callable[..., np.ndarray]:
    return lambda a, descending: getattr(np, name)(a)[::-1]


def unique(parts: list[str]) -> Callable[..., dict[str, np.ndarray]]:
    """The array API's functions, whose inverse has the input's shape."""

    def reference(a: np.ndarray, **options: Any) -> dict[str, np.ndarray]:
        found = dict(zip(UNIQUES["unique_all"], np.unique(a, True, True, True, **options), strict=True))
        if not options:
            found["inverse_indices"] = found["inverse_indices"].reshape(a.shape)
        return {part: found[part] for part in parts}

    return reference


def histogram(*args: Any, **options: Any) -> dict[str, np.ndarray]:
    return dict(zip(("hist", "bin_edges"), np.histogram(*args, **options), strict=True))


def counting() -> Iterator[Case]:
    x = array([0, 3, 1, 3], "int32")
    yield from (case("bincount", x), case("bincount", x, minlength=6), case("bincount", x > 0))
    yield from (case("bincount", x, weights=mixed(4, dtype=d)) for d in ("float32", "int32"))
    yield case("bincount", mixed(0, dtype="int64"), minlength=2)
    yield from (case("bincount", a).fails() for a in (-x, mixed(2), REPEATS))
    for c in (
        case("histogram", M),
        case("histogram", x, 2),
        case("histogram", array([2, 2], "float64"), 3),
        case("histogram", mixed(0), 2),
        case("histogram", array([-8, 0, 1, 2, nan, inf]), 2, range=(0.0, 2.0)),
        case("histogram", array([-8, 0, 1, 4, 5, nan, inf]), array([0, 1, 4])),
        case("histogram", mixed(0), array([0, 1, 4])),
        case("histogram", M, 0).fails(),
        case("histogram", array([1, nan])).fails(),
        case("histogram", M, array([2, 1])).fails(),
        case("histogram", array(np.arange(11) / 10)),
        case("histogram", array([1, 1, 2, inf]), array([1, 1, 2, inf])),
        case("histogram", array(3, "float16"), 2),
        case("histogram", M > 0, 2),
        *weighted(),
        *by_rule(),
    ):
        yield c.like(histogram)


def weighted() -> Iterator[Case]:
    edges, span = array([-12, -2.5, 0.5, 20]), (-9.5, 7.5)
    for weights in M**2, mixed(2, 3, dtype="int8"), np.full((2, 3), 2**53 + 1):
        yield case("histogram", M, edges, weights=weights)
    yield case("histogram", M, 3, range=span, weights=M / 4)
    yield case("histogram", M, 3, range=span, weights=abs(M), density=True)
    yield from (case("histogram", M, edges, density=True), case("histogram", M, range=span, density=True))
    yield case("histogram", mixed(4, dtype="int32"), 2, weights=mixed(4, dtype="float64"))
    yield case("histogram", array([0.5, 1.5, 9]), 2, range=(0.0, 2.0), weights=array([1e20, 1, nan]))
    for dtype in "float32", "int32":
        yield case("histogram", mixed(0), 2, weights=mixed(0, dtype=dtype))
    yield from (case("histogram", mixed(0), 2, density=True), case("histogram", M, weights=mixed(6)).fails())


def by_rule() -> Iterator[Case]:
    skewed = (np.arange(32) * 13 % 32) ** 3 // 100
    for rule in "auto fd doane scott stone rice sturges sqrt".split():
        for a in skewed, mixed(0), array([2, 2], "int32"), array([0, 0, 0, 0, 1], "int32"):
            yield case("histogram", a, rule)
        yield case("histogram", skewed, rule, range=(5.0, 150.0))
    yield case("histogram", M, "auto", weights=M).fails()
