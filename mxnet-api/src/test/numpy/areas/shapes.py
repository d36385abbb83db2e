"""Reshaping, reordering, joining, splitting and padding."""

from typing import Any, Callable, Iterator

import numpy as np

from cases import Case, array, case, mixed

V = mixed(3)
M = mixed(2, 3)
CUBE = mixed(2, 1, 3)
EMPTY = mixed(0, 3)
KINDS = (M, M > 0, mixed(2, 3, dtype="int16"), EMPTY)


def cases() -> Iterator[Case]:
    yield from reshaping()
    yield from reordering()
    yield from joining()
    yield from splitting()
    yield from padding()


def reshaping() -> Iterator[Case]:
    for a in *KINDS, array(3):
        yield from (case("ravel", a), case("copy", a), case("expand_dims", a, -1), case("squeeze", a))
        yield from (case("tile", a, 2), case("resize", a, (2, 4)))
    yield case("positive", M)
    yield from (case("reshape", M, (-1, 2)), case("reshape", mixed(1), ()), case("reshape", EMPTY, (3, 0)))
    yield from (case("reshape", M, shape).fails() for shape in ((4,), (-1, -1), (0, 3)))
    yield from (case("squeeze", CUBE, axis=-2), case("squeeze", CUBE, axis=0).fails())
    yield from (case("tile", V, [2, 1, 2]), case("tile", M, [0, 1]), case("resize", M, (0,)))
    yield from (case("broadcast_to", V, (2, 3)), case("broadcast_to", V, (3, 2)).fails())
    for name in "atleast_1d", "atleast_2d", "atleast_3d":
        yield case(name, array(3))
        yield case(name, [V, M > 0]).like(spread(getattr(np, name)))
    yield case("broadcast_arrays", [mixed(2, 1), V > 0, array(1)]).like(spread(np.broadcast_arrays))
    yield case("broadcast_arrays", [mixed(2), V]).like(spread(np.broadcast_arrays)).fails()
    for options in {}, {"indexing": "ij"}, {"sparse": True}:
        yield case("meshgrid", [mixed(2), V, mixed(1)], **options).like(spread(np.meshgrid))
    yield case("meshgrid", [V]).like(spread(np.meshgrid))


def spread(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda arrays, **options: function(*arrays, **options)


def reordering() -> Iterator[Case]:
    for a in KINDS:
        yield from (case(name, a) for name in ("transpose", "flip", "fliplr", "flipud", "rot90"))
        yield from (case("swapaxes", a, 0, -1), case("moveaxis", a, 0, -1), case("rollaxis", a, 1))
        yield case("roll", a, 1)
    yield from (case(name, array(3)) for name in ("transpose", "flip"))
    yield case("transpose", array([[2**64 - 1, 1]], "uint64"))
    for name in "transpose", "permute_dims":
        yield case(name, CUBE).like(np.transpose)
        yield case(name, CUBE, [-1, 0, 1]).like(np.transpose)
        yield case(name, CUBE, axes=(0, 2, 1)).like(np.transpose)
    yield from (case("moveaxis", CUBE, [0, -1], [-1, 1]), case("rollaxis", CUBE, 0, start=3))
    yield from (case("flip", CUBE, axis=-1), case("flip", CUBE, axis=(0, 2)), case("fliplr", V).fails())
    yield from (case("roll", M, -4, axis=-1), case("roll", M, [1, 2], axis=(0, 1)))
    yield from (case("roll", M, 1, axis=(0, 1)), case("roll", M, [2]), case("roll", M, [1, 2]))
    yield case("roll", M, [1, 1], axis=1)
    yield from (case("rot90", M, k=k) for k in (0, 2, -1))
    yield case("rot90", CUBE, axes=(-1, 0))


def joining() -> Iterator[Case]:
    for name in "concatenate stack vstack row_stack hstack dstack column_stack".split():
        yield from (case(name, [a, a[::-1]]) for a in (V, M > 0, EMPTY))
        yield case(name, [mixed(2, dtype="int32"), array([0.5, 1.5])])
        yield from (case(name, [M, mixed(3, 2)]).fails(), case(name, []).fails())
    for name in "concatenate", "concat":
        for options in {}, {"axis": -1}, {"axis": None}:
            yield case(name, [M, -M], **options).like(np.concatenate)
    yield from (case("concatenate", [EMPTY, M]), case("append", mixed(2, 1), mixed(1, 3)))
    yield case("concatenate", [array([200], "uint8"), array([-1], "int8")])
    yield from (case("stack", [V, -V], axis=-1), case("stack", [array(1), array(2)]))
    yield from (case("append", M, V), case("append", M, mixed(1, 3), axis=0), case("append", V, array(1)))


def splitting() -> Iterator[Case]:
    six = mixed(6)
    for name in "split", "array_split":
        yield from (case(name, six, 3), case(name, six, [1, 4]), case(name, M > 0, 3, axis=-1))
        yield from (case(name, six, [-2, 1, 9]), case(name, EMPTY, 2), case(name, six, 0).fails())
    yield from (case("split", mixed(10), 10), case("split", six, 4).fails(), case("split", six, []))
    yield case("split", mixed(2, dtype="int16"), 2)
    yield from (case("array_split", six, 4), case("array_split", V, 5))
    for name in "vsplit", "hsplit", "dsplit":
        yield from (case(name, mixed(2, 2, 2), 2), case(name, CUBE, [1]), case(name, CUBE, 5).fails())
    yield from (case("hsplit", six, 2), case("vsplit", six, 2).fails(), case("dsplit", M, 3).fails())


def padding() -> Iterator[Case]:
    yield from (case("pad", a, 1) for a in KINDS)
    yield from (case("pad", M, [[1, 0], [0, 2]], constant_values=7.0), case("pad", M, [[0, 1]]))
    yield from (case("pad", M, 0), case("pad", M, -1).fails(), case("pad", EMPTY, 1, mode="edge").fails())
    for mode in "edge reflect symmetric maximum minimum".split():
        yield from (case("pad", M, [[1, 0], [1, 2]], mode=mode), case("pad", V, 7, mode=mode))
    yield case("pad", array([1], "int64"), 1, constant_values=2.0**53).refused()
    yield case("pad", mixed(1), 2, mode="reflect")
    yield from borders()


def borders() -> Iterator[Case]:
    whole, deep = mixed(2, 3, dtype="int32"), mixed(2, 1, 1, 2, 1, 2)
    for mode in "wrap", "linear_ramp", "mean", "median":
        yield from (case("pad", a, [[1, 0], [3, 2]], mode=mode) for a in (M, whole, M > 0))
        yield from (case("pad", V, 7, mode=mode), case("pad", array(3), 1, mode=mode))
        yield case("pad", mixed(0, 2), [[0, 0], [1, 1]], mode=mode)
    for mode in "constant", "edge", "wrap", "linear_ramp", "median", "reflect":
        yield case("pad", deep, [[0, 0], [0, 1], [0, 0], [1, 0], [0, 0], [0, 1]], mode=mode)
    yield from (case("pad", M, [2, 0]), case("pad", mixed(0, 2), [[0, 0], [1, 1]], mode="empty"))
    for values in 7, [1, 2], [0.5, 2.5], [[1, 2], [3, 4]], [[1.5], [3.5]]:
        yield case("pad", M, [1, 2], constant_values=values)
        yield case("pad", M, [1, 2], mode="linear_ramp", end_values=values)
    yield case("pad", array([1], "int64"), 1, constant_values=2**53 + 1)
    yield case("pad", array([0, 29], "uint8"), 7, mode="linear_ramp", end_values=3.0)
    for mode in "maximum", "minimum", "mean", "median":
        yield from (case("pad", M, 1, mode=mode, stat_length=n) for n in (2, [1, 9], [[1, 2], [2, 1]]))
    yield from (case("pad", V, 1, mode="mean", stat_length=0), case("pad", V, 1, mode="maximum", stat_length=0).fails())
    for mode in "reflect", "symmetric":
        for a, widths in (M, [[1, 0], [1, 2]]), (V, 11), (array([1, 9], "uint8"), 3), (array([np.inf]), 2):
            yield case("pad", a, widths, mode=mode, reflect_type="odd")
        yield case("pad", array([1, 2, np.inf]), [1, 0], mode=mode, reflect_type="odd")
    for option in {"stat_length": 1}, {"end_values": 1}, {"reflect_type": "odd"}, {"constant_values": [1, 2, 3]}:
        yield case("pad", M, 1, **option).fails()
    yield from (case("pad", M, [1, 2, 3]).fails(), case("pad", M, 1, mode="mean", stat_length=-1).fails())
