"""Writes what NumPy makes of seeded random index expressions to ``resources/indexing/``.

    python indexing.py [--check]

The array holds 0, 1, 2 and so on, so a result says which elements were chosen. A line is
``shape | indices | chosen``, then ``| value's shape | changes`` for an assignment of -1, -2 and
so on. In place of a result, ``bounds`` or ``illegal`` names an error.
"""

from __future__ import annotations

import random
import sys
import warnings
from pathlib import Path
from typing import Any, Optional, Sequence

import numpy as np

RECORD = Path(__file__).resolve().parent.parent / "resources" / "indexing" / "expressions.txt"
COUNT = 900
rng = random.Random(4)


def shape_text(shape: Sequence[int]) -> str:
    return f"({','.join(map(str, shape))})"


def array_text(array: np.ndarray) -> str:
    return " ".join([array.dtype.name + shape_text(array.shape), *(str(int(v)) for v in array.flat)])


def index_text(index: Any) -> str:
    if isinstance(index, slice):
        return ":".join("" if n is None else str(n) for n in (index.start, index.stop, index.step))
    return array_text(index) if isinstance(index, np.ndarray) else str(index)


def position(extent: int) -> int:
    if extent == 0 or rng.random() < 0.015:
        return rng.choice([extent, -extent - 1])
    return rng.randrange(-extent, extent)


def bound(extent: int) -> Optional[int]:
    return rng.choice([None, rng.randint(-extent - 2, extent + 2)])


def stretched(shape: Sequence[int]) -> list[int]:
    """A shape that broadcasts to this one, apart from a rare mistake."""
    kept = shape[rng.choice([0, 0, rng.randint(0, len(shape))]) :]
    return [rng.choices([n, 1, n + 1], [70, 28, 2])[0] for n in kept]


def positions(extent: int, common: list[int]) -> np.ndarray:
    shape = stretched(common)
    values = [position(extent) for _ in range(int(np.prod(shape)))]
    return np.array(values, rng.choice(["int64", "int32", "int8"])).reshape(shape)


def mask(extents: list[int]) -> np.ndarray:
    shape = [n + (rng.random() < 0.02) for n in extents]
    flags = [rng.random() < 0.6 for _ in range(int(np.prod(shape)))]
    return np.array(flags, bool).reshape(shape)


def expression(shape: list[int]) -> tuple[Any, ...]:
    common = [rng.choices([0, 1, 2, 3], [1, 4, 12, 8])[0] for _ in range(rng.randint(1, 2))]
    arrays = rng.choice([0, 3, 9])
    indices: list[Any] = []
    left = list(shape)
    while left and rng.random() < 0.94:
        kind = rng.choices("i:aMN.", [3, 7, arrays, arrays / 4, 1, ... not in map(marker, indices)])[0]
        axes = {"M": rng.randint(0, min(3, len(left))), "N": 0, ".": rng.randint(0, len(left))}
        covered, left = left[: axes.get(kind, 1)], left[axes.get(kind, 1) :]
        if kind == "i":
            indices.append(position(covered[0]))
        elif kind == ":":
            step = rng.choice([None, None, 2, -1, -1, -2, 3])
            ranges = [slice(bound(covered[0]), bound(covered[0]), step), slice(None, None, step)]
            indices.append(rng.choice(ranges))
        elif kind == "a":
            indices.append(positions(covered[0], common))
        else:
            indices.append(mask(covered) if kind == "M" else None if kind == "N" else ...)
    return (*indices, *rng.choices([[], [None], [0], [...]], [88, 6, 2, 4])[0])


def marker(index: Any) -> Any:
    return ... if index is ... else None


def assignment(a: np.ndarray, indices: tuple[Any, ...]) -> list[str]:
    shape = stretched(a[indices].shape)
    # NumPy's shortcut for a lone mask takes no surplus axes.
    if len(indices) > 1 and shape and rng.random() < 0.1:
        shape = [1, *shape]
    changed = a.copy()
    try:
        changed[indices] = -1 - np.arange(int(np.prod(shape))).reshape(shape)
    except ValueError:
        return [shape_text(shape), "illegal"]
    return [shape_text(shape), " ".join(f"{i}={v}" for i, v in enumerate(changed.flat) if v < 0)]


def line() -> str:
    ndim = rng.choices([0, 1, 2, 3, 4, 5, 6, 7], [1, 6, 12, 16, 10, 3, 3, 1])[0]
    weights = [0.3, 2, 5, 6, 4, 2] if ndim < 4 else [0.1, 3, 8, 3 if ndim < 6 else 0, 0, 0]
    shape = rng.choices(range(6), weights, k=ndim)
    indices = expression(shape)
    a = np.arange(int(np.prod(shape)), dtype="int64").reshape(shape)
    fields = [shape_text(shape), ";".join(map(index_text, indices))]
    try:
        fields += [array_text(np.asarray(a[indices])), *assignment(a, indices)]
    except (IndexError, DeprecationWarning) as error:
        fields.append("bounds" if "of bound" in str(error) else "illegal")
    return "|".join(fields) + "\n"


def main(arguments: list[str]) -> int:
    # NumPy 1.23 only warns of a bad position when the result is empty; later versions refuse it.
    warnings.simplefilter("error")
    text = "".join(line() for _ in range(COUNT))
    if arguments != ["--check"]:
        RECORD.write_text(text, encoding="utf-8")
    elif RECORD.read_text(encoding="utf-8") != text:
        print(f"Out of date: {RECORD.name}. Run indexing.py with NumPy 1.23.5.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
