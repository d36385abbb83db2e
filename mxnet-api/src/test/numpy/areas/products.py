"""Products of vectors, matrices and tensors."""

from typing import Any, Iterator

import numpy as np

from cases import Case, array, case, mixed

V = mixed(3)
M = mixed(2, 3)
T = mixed(3, 2)
CUBE = mixed(2, 3, 2)


def cases() -> Iterator[Case]:
    for name in "dot matmul inner vdot outer kron".split():
        yield from (case(name, V, -V), case(name, V > 0, V < 0), case(name, mixed(0), mixed(0)))
        yield case(name, mixed(3, dtype="int32"), mixed(3, dtype="int8"))
        yield case(name, mixed(3, dtype="int64"), array([0.5, 1, 2], "float16"))
    for name in "dot", "matmul":
        for a, b in (M, T), (M, V), (V, T), (M, CUBE), (mixed(2, 0), mixed(0, 3)), (mixed(0, 3), T):
            yield case(name, a, b)
        yield case(name, M, M).fails()
        yield case(name, array([2**40], "int64"), array([2**20 + 1], "int64")).refused()
    yield case("matmul", array([[100, 100]], "int8"), array([[2], [1]], "int8"))
    yield from (case(name, array(2), M) for name in ("dot", "inner", "kron", "outer"))
    yield from (case("inner", M, M), case("vdot", M, T), case("kron", M, V), case("vdot", M, V).fails())
    yield from (case("tensordot", CUBE, T), case("tensordot", M, T, 1), case("tensordot", V, V, 0))
    yield case("tensordot", mixed(2, 3, dtype="int32"), mixed(3, 2, dtype="int32"), 1)
    yield case("tensordot", CUBE, M, [1, -1], [1, 0]).like(lambda a, b, *axes: np.tensordot(a, b, axes))
    yield from (case("cross", M, V[::-1]), case("cross", T, T[::-1]), case("cross", V, mixed(2)))
    yield case("cross", mixed(3, dtype="int32"), array([1, 2, 4], "int32"))
    yield case("cross", T, T[::-1], axisa=0, axisb=0, axisc=0)
    yield from (case("cross", T, T[::-1], axis=0), case("cross", T, T[::-1], axisa=1, axis=-2))
    yield case("cross", T, T, axis=2).fails()
    endless = array([[1, np.inf, 2], [np.nan, 3, 4]])
    yield from (case("cross", endless, array([3, 5])), case("cross", array([3, 5]), endless))
    for c in (
        case("einsum", "ij,jk->ik", [M, T]),
        case("einsum", "ii", [mixed(2, 2)]),
        case("einsum", "...j,j", [mixed(2, 3, dtype="int32"), V]),
        case("einsum", "i,i", [array([2**40], "int64"), array([2**20 + 1], "int64")]),
        case("einsum", "ij,jk,kl->il", [M, T, M], optimize=True),
        case("einsum", "ij,jk->ik", [M, M]).fails(),
    ):
        yield c.like(einsum)


def einsum(subscripts: str, operands: list[np.ndarray], **options: Any) -> np.ndarray:
    return np.einsum(subscripts, *operands, **options)
