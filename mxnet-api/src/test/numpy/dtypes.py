"""The only ways in which a result's dtype may differ from NumPy's. docs/numpy.md states them."""

from __future__ import annotations

from typing import Any, Iterator

import numpy as np

from cases import Case


def expected_dtype(case: Case, numpys: np.dtype) -> np.dtype:
    """A real result has the dtype asked for, or else the widest real input's, or else float32."""
    given = [*case.args, *case.options.values()]
    if numpys.kind != "f" or any(isinstance(v, str) and v == numpys.name for v in given):
        return numpys
    reals = [a.dtype for a in _arrays(given) if a.dtype.kind == "f"]
    return max(reals, key=lambda d: d.itemsize, default=np.dtype("float32"))


def _arrays(values: Any) -> Iterator[np.ndarray]:
    if isinstance(values, np.ndarray):
        yield values
    elif isinstance(values, (list, tuple)):
        for value in values:
            yield from _arrays(value)
