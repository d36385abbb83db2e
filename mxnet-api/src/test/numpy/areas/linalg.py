"""Factorizations, solutions and norms. Where NumPy 2 adds or changes a call, it is spelled out."""

from functools import partial
from math import inf, nan
from typing import Any, Callable, Iterator

import numpy as np
from numpy import linalg

from cases import Case, array, case, mixed

SINGULAR = array([[1, 2], [2, 4]])


def square(*shape: int, dtype: str = "float32") -> np.ndarray:
    """Well-conditioned square matrices."""
    return (mixed(*shape, shape[-1]) + 30 * np.eye(shape[-1])).astype(dtype)


def named(function: Callable[..., Any], *names: str) -> Callable[..., Any]:
    return lambda *args, **options: dict(zip(names, function(*args, **options), strict=True))


def by_triangle(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda a, uplo="lower": function(a, UPLO=uplo[0].upper())


def cholesky(a: np.ndarray, upper: bool = False) -> np.ndarray:
    return linalg.cholesky(a.swapaxes(-1, -2)).swapaxes(-1, -2) if upper else linalg.cholesky(a)


def solve(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    if b.ndim == 1:
        return solve(a, b[:, None])[..., 0]
    return linalg.solve(a, b.reshape((1,) * (a.ndim - b.ndim) + b.shape))


def lstsq(a: np.ndarray, b: np.ndarray, rcond: Any = None) -> dict[str, Any]:
    x, residuals, rank, s = linalg.lstsq(a, b, rcond)
    return {"x": x, "residuals": residuals, "rank": np.int64(rank), "s": s}


def vector_norm(x: np.ndarray, ord: float = 2, axis: Any = None, keepdims: bool = False) -> Any:
    axes = tuple(range(x.ndim)) if axis is None else tuple(np.atleast_1d(axis))
    moved = np.moveaxis(x, axes, range(len(axes)))
    result = linalg.norm(moved.reshape(-1, *moved.shape[len(axes) :]), ord, axis=0)
    return np.expand_dims(result, axes) if keepdims else result


def matrix_norm(x: np.ndarray, ord: Any = "fro", axis: Any = (-2, -1), keepdims: bool = False) -> Any:
    return linalg.norm(x, ord, axis, keepdims)


def vecdot(a: np.ndarray, b: np.ndarray, axis: int = -1) -> np.ndarray:
    return (np.moveaxis(a, axis, -1)[..., None, :] @ np.moveaxis(b, axis, -1)[..., None])[..., 0, 0]


def square_systems() -> Iterator[Case]:
    empty = [mixed(0, 0), mixed(0, 2, 2), mixed(2, 0, 0)]
    for a in [square(3), square(2, 1, 2, dtype="float64"), square(2, dtype="int32"), *empty]:
        yield case("linalg.det", a)
        yield case("linalg.slogdet", a).like(named(linalg.slogdet, "sign", "logabsdet"))
        yield case("linalg.inv", a)
        yield case("linalg.cholesky", a)
    yield case("linalg.det", SINGULAR)
    for a in [SINGULAR, array([[0, 2], [3, 0]])]:
        yield case("linalg.slogdet", a).like(named(linalg.slogdet, "sign", "logabsdet"))
    yield case("linalg.cholesky", square(2, 3), upper=True).like(cholesky)
    for name in ["det", "slogdet", "inv", "cholesky", "eig", "eigh", "eigvals", "eigvalsh"]:
        yield case(f"linalg.{name}", mixed(2, 3)).fails()
        yield case(f"linalg.{name}", mixed(2)).fails()
    yield case("linalg.inv", SINGULAR).fails()
    yield case("linalg.cholesky", -square(2)).fails()

    for a, b in [((3,), (3,)), ((3,), (3, 2)), ((2, 2), (2,)), ((2, 2), (2, 2)), ((2, 1, 2), (3, 2, 1))]:
        yield case("linalg.solve", square(*a), mixed(*b)).like(solve)
    yield case("linalg.solve", square(2), mixed(2, dtype="int64"))
    yield case("linalg.solve", square(2), mixed(2, 0))
    yield case("linalg.solve", square(2), mixed(3)).fails()
    yield case("linalg.solve", SINGULAR, mixed(2)).fails()

    yield case("linalg.tensorinv", square(4).reshape(2, 2, 4))
    yield case("linalg.tensorinv", square(4, dtype="int32").reshape(4, 1, 2, 2), ind=1)
    yield case("linalg.tensorinv", square(2)).fails()
    yield case("linalg.tensorinv", square(2), ind=0).fails()
    six = square(6).reshape(2, 3, 3, 2)
    yield case("linalg.tensorsolve", six, mixed(2, 3))
    yield case("linalg.tensorsolve", six.transpose(3, 0, 2, 1), mixed(2, 3, dtype="int8"), axes=(2, 0))
    yield case("linalg.tensorsolve", six, mixed(2)).fails()


def factorizations() -> Iterator[Case]:
    pair = ("eigenvalues", "eigenvectors")
    real_spectrum = array([[4, 1, 0], [2, -3, 1], [0, 1, 9]])
    # NumPy always works in float64, and the order of eigenvalues can depend on that.
    batch = np.stack([real_spectrum, real_spectrum.T]).astype("float64")
    for a in [real_spectrum, real_spectrum.astype("int32"), batch, mixed(0, 0)]:
        yield case("linalg.eig", a).like(named(linalg.eig, *pair)).up_to_sign()
        yield case("linalg.eigvals", a)
        for options in [{}, {"uplo": "upper"}, {"uplo": "lower"}]:
            yield case("linalg.eigh", a, **options).like(named(by_triangle(linalg.eigh), *pair)).up_to_sign()
            yield case("linalg.eigvalsh", a, **options).like(by_triangle(linalg.eigvalsh))
    yield case("linalg.eig", array([[nan, 1], [1, 0]])).fails()

    svd = named(linalg.svd, "u", "s", "vh")
    # One side is longer by at most 1, so that even the added vector is fixed up to its sign.
    shapes = [(3, 3), (2, 3), (3, 2), (2, 1, 3, 2), (1, 1), (0, 2), (2, 0), (0, 2, 3)]
    for a in [*(mixed(*shape, dtype="float64") for shape in shapes), mixed(2, 3), mixed(3, 2, dtype="int8")]:
        yield case("linalg.qr", a).like(named(linalg.qr, "q", "r")).up_to_sign()
        yield case("linalg.qr", a, mode="complete").like(named(linalg.qr, "q", "r")).up_to_sign()
        yield case("linalg.svd", a).like(svd).up_to_sign()
        yield case("linalg.svd", a, full_matrices=False).like(svd).up_to_sign()
        yield case("linalg.svdvals", a).like(lambda a: linalg.svd(a, compute_uv=False))
        yield case("linalg.pinv", a)
    for name in ["qr", "svd", "pinv"]:
        yield case(f"linalg.{name}", mixed(3)).fails()
    yield case("linalg.svd", array([[nan, 1], [1, 0]])).fails()


def ranks() -> Iterator[Case]:
    fading = np.stack([np.diag(array([1, -0.1, 0.01]))] * 2)
    for a in [SINGULAR, 0 * SINGULAR]:
        yield case("linalg.pinv", a)
    yield case("linalg.pinv", fading, rcond=0.05)
    yield case("linalg.pinv", fading, rcond=array([0.5, 0.001]))
    yield case("linalg.pinv", mixed(2, 3, 3), hermitian=True)
    yield case("linalg.pinv", fading, rcond=array([0.5, 0.1, 0.1])).fails()

    nearly = [[1, 1], [1, 1 + 2**-23]]
    for a in [SINGULAR, fading, mixed(4, 2, dtype="int32"), array(nearly), array(nearly, "float64")]:
        yield case("linalg.matrix_rank", a)
    for a in [array([-1, 0]), array([0, 0]), array(3)]:
        yield case("linalg.matrix_rank", a)
    yield case("linalg.matrix_rank", fading, tol=0.05)
    yield case("linalg.matrix_rank", fading, tol=array([0.5, 0.001]))
    yield case("linalg.matrix_rank", array([[1, 9], [2, 4]]), hermitian=True)

    for a, b in [((4, 2), (4,)), ((4, 2), (4, 3)), ((2, 3), (2, 2)), ((2, 2), (2,)), ((0, 2), (0,)), ((3, 0), (3,)), ((3, 2), (3, 0))]:
        yield case("linalg.lstsq", mixed(*a), mixed(*b) ** 2).like(lstsq)
    yield case("linalg.lstsq", array([[1, 2], [2, 4], [3, 6]]), mixed(3)).like(lstsq)
    yield case("linalg.lstsq", mixed(3, 2, dtype="int32"), mixed(3) ** 2).like(lstsq)
    yield case("linalg.lstsq", fading[0], mixed(3), rcond=0.05).like(lstsq)
    yield case("linalg.lstsq", mixed(3, 2), mixed(2)).like(lstsq).fails()


def norms() -> Iterator[Case]:
    cube = mixed(2, 3, 2)
    for x in [array(-3), mixed(4), mixed(3, 2), cube, mixed(0, 2), mixed(3, dtype="int8"), mixed(3, dtype="float16")]:
        yield case("linalg.norm", x)
    yield case("linalg.norm", cube, keepdims=True)
    yield case("linalg.norm", cube, axis=1)
    yield case("linalg.norm", cube, axis=(2, 0))
    yield case("linalg.norm", mixed(2, 0), axis=-1)
    for order in [0.0, 1.0, 2.0, 3.0, 0.5, -1.0, -2.5, inf, -inf]:
        yield case("linalg.norm", array([3, 0, -4], "float64"), ord=order)
        yield case("linalg.norm", array([3, nan, -4]), ord=order)
        yield case("linalg.norm", cube, ord=order, axis=-2, keepdims=True)
        yield case("linalg.vector_norm", cube, ord=order, axis=(2, 0)).like(vector_norm)
    for order in ["fro", "nuc", 1.0, -1.0, 2.0, -2.0, inf, -inf]:
        yield case("linalg.norm", mixed(3, 2, dtype="float64"), ord=order)
        yield case("linalg.norm", cube, ord=order, axis=(1, 0), keepdims=True)
        yield case("linalg.matrix_norm", cube, ord=order).like(matrix_norm)
    yield case("linalg.vector_norm", cube).like(vector_norm)
    yield case("linalg.vector_norm", cube, axis=1, keepdims=True).like(vector_norm)
    yield case("linalg.matrix_norm", cube).like(matrix_norm)
    yield case("linalg.matrix_norm", cube, axis=(0, 1), keepdims=True).like(matrix_norm)
    yield case("linalg.matrix_norm", mixed(3)).like(matrix_norm).fails()
    yield case("linalg.norm", mixed(3), ord="fro").fails()
    yield case("linalg.norm", mixed(2, 2), ord=3.0).fails()
    yield case("linalg.norm", cube, ord=1.0).fails()
    yield case("linalg.norm", mixed(0), ord=-inf).fails()
    for axis in [3, (1, -2), (0, 1, 2)]:
        yield case("linalg.norm", cube, axis=axis).fails()


def products() -> Iterator[Case]:
    cube = mixed(2, 3, 3)
    last = {"axis1": -2, "axis2": -1}
    for options in [{}, {"offset": 1}, {"offset": -2}]:
        yield case("linalg.diagonal", cube, **options).like(partial(np.diagonal, **last))
        yield case("linalg.trace", cube, **options).like(partial(np.trace, **last))
    yield case("linalg.matrix_transpose", mixed(2, 1, 3)).like(lambda a: a.swapaxes(-1, -2))
    yield case("linalg.matrix_transpose", mixed(3)).like(lambda a: a.swapaxes(-1, -2)).fails()
    yield case("linalg.cross", mixed(2, 3), mixed(3) ** 2).like(np.cross)
    yield case("linalg.cross", mixed(3, 2), mixed(3, 2) ** 2, axis=0).like(np.cross)
    yield case("linalg.outer", mixed(2), mixed(3)).like(np.outer)
    yield case("linalg.tensordot", cube, mixed(3, 3)).like(np.tensordot)
    yield case("linalg.tensordot", cube, mixed(3), 1).like(np.tensordot)
    yield case("linalg.tensordot", cube, mixed(3, 2), (0, 2), (1, 0)).like(
        lambda a, b, *axes: np.tensordot(a, b, axes)
    )
    for a, b in [(mixed(3), mixed(3)), (cube, mixed(2, 1, 3)), (mixed(2, 3, dtype="int32"), mixed(3, dtype="int32"))]:
        yield case("linalg.vecdot", a, b).like(vecdot)
    yield case("linalg.vecdot", mixed(3, 2), mixed(3), axis=0).like(vecdot)
    yield case("linalg.vecdot", mixed(3), mixed(1)).like(vecdot).fails()


def cases() -> Iterator[Case]:
    for group in (square_systems, factorizations, ranks, norms, products):
        yield from group()
