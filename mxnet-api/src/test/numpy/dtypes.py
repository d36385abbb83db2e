"""The only ways in which a result's dtype may differ from NumPy's. docs/numpy.md states them."""

from __future__ import annotations

from typing import Any, Iterator

import numpy as np

from cases import Case

# Here integers beside a real number give float64, as they do in NumPy and in mx.np.
ARITHMETIC = set(
    "add subtract multiply floor_divide mod remainder fmod power pow "
    "maximum minimum fmax fmin clip where diff".split()
)


def expected_dtype(case: Case, numpys: np.dtype) -> np.dtype:
    """A real result has the dtype asked for, or else the widest real input's, or else float32.

    A sum or a product of unsigned integers is int64. linalg has NumPy's own dtypes.
    """
    if case.name.startswith("linalg."):
        return numpys
    given = [*case.args, *case.options.values()]
    inputs = [a.dtype for a in _arrays(given[1:] if case.name == "where" else given)]
    if any(isinstance(value, str) and value == numpys.name for value in given):
        return numpys
    if numpys == np.uint64 and numpys not in inputs:
        return np.dtype("int64")
    if numpys.kind != "f":
        return numpys
    reals = [dtype for dtype in inputs if dtype.kind == "f"]
    if inputs and not reals and case.name in ARITHMETIC:
        return numpys
    return max(reals, key=lambda dtype: dtype.itemsize, default=np.dtype("float32"))


def _arrays(values: Any) -> Iterator[np.ndarray]:
    if isinstance(values, np.ndarray):
        yield values
    elif isinstance(values, (list, tuple)):
        for value in values:
            yield from _arrays(value)
