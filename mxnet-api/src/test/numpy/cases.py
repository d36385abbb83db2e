"""The language of the case lists: ``case("sum", a, axis=1)`` is ``np().sum(a, o -> o.axis(1))``.

Positional arguments choose the overload, and keywords are options; ``None`` calls ``nameNone()``.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Callable, Optional

import numpy as np


@dataclass(frozen=True)
class Case:
    """One call. Its name is Python's, within ``np``: ``"array_split"``, ``"linalg.svd"``."""

    name: str
    args: tuple[Any, ...]
    options: dict[str, Any] = field(default_factory=dict)
    reference: Optional[Callable[..., Any]] = None
    outcome: str = "close"

    def like(self, reference: Callable[..., Any]) -> Case:
        """Asks this function, with the same arguments, where NumPy spells the call otherwise."""
        return replace(self, reference=reference)

    def exact(self) -> Case:
        """Allows no rounding, and tells -0.0 from 0.0."""
        return replace(self, outcome="exact")

    def up_to_sign(self) -> Case:
        """Compares magnitudes, for results whose signs are arbitrary."""
        return replace(self, outcome="magnitude")

    def fails(self) -> Case:
        """NumPy raises an error, and so must Java."""
        return replace(self, outcome="fails")

    def refused(self) -> Case:
        """NumPy has an answer, but Java is documented to throw IllegalArgumentException."""
        return replace(self, outcome="refused")

    def run(self) -> Any:
        """NumPy's answer. A dict names the parts of a record."""
        function = self.reference or reduce(getattr, self.name.split("."), np)
        args = [a.copy() if isinstance(a, np.ndarray) else a for a in self.args]
        with np.errstate(all="ignore"):
            return function(*args, **self.options)


def case(name: str, /, *args: Any, **options: Any) -> Case:
    return Case(name, args, options)


def array(values: Any, dtype: str = "float32") -> np.ndarray:
    return np.array(values, dtype=dtype)


def mixed(*shape: int, dtype: str = "float32") -> np.ndarray:
    """Whole numbers from -11 to 11 in no order, distinct in an array of up to 23."""
    return ((np.arange(int(np.prod(shape))) * 7 + 3) % 23 - 11).reshape(shape).astype(dtype)
