"""A typed call, with Python's values for its arguments."""

from typing import Any, Callable, Dict, Tuple

import numpy as np


class NoMeaning(Exception):
    """NumPy does not settle this call's result."""


class Call:
    def __init__(self, step: Dict[str, Any], arrays: Dict[str, np.ndarray]) -> None:
        self.space, _, self.name = step["method"].rpartition(".")
        self.is_numpy = self.space.split(".")[0] in ("np", "mx")
        self._arrays = arrays
        self.args = [self._value(it) for it in step["arguments"]]
        self.options = {name: self._value(it) for name, it in step["options"].items()}
        self.x = self.args[0]

    def get(self, option: str, otherwise: object = None) -> Any:  # noqa: ANN401
        return self.options.get(option, otherwise)

    def _value(self, argument: Dict[str, Any]) -> Any:  # noqa: ANN401
        items = argument["items"]
        readers: Dict[str, Callable[[], object]] = {
            "ARRAY": lambda: self._arrays[items[0]],
            "ARRAYS": lambda: [self._arrays[it] for it in items],
            "WHOLE": lambda: int(items[0]),
            "WHOLES": lambda: tuple(map(int, items)),
            "REAL": lambda: float(items[0]),
            "REALS": lambda: tuple(map(float, items)),
            "FLAG": lambda: items[0] == "true",
            "WORD": lambda: items[0].lower(),
            "SUBSCRIPTS": lambda: tuple(map(self._subscript, items)),
        }
        return readers[argument["kind"]]()

    def _subscript(self, item: str) -> object:
        if ":" in item:
            return slice(*(int(part) if part else None for part in item.split(":")))
        named = {"None": None, "...": Ellipsis, **self._arrays}
        return named[item] if item in named else int(item)


Meaning = Callable[[Call], object]


def table(*rows: Tuple[str, Meaning]) -> Dict[str, Meaning]:
    """The meanings by name, from rows that list names with spaces between them."""
    return {name: meaning for names, meaning in rows for name in names.split()}


def order(x: np.ndarray, axis: int, ascending: bool) -> np.ndarray:
    """The positions that sort an array which has no ties. NaN is the largest value."""
    positions = np.argsort(x, axis)
    ordered = np.moveaxis(np.take_along_axis(x, positions, axis), axis, 0)
    if np.any((ordered[1:] == ordered[:-1]) | (ordered[:-1] != ordered[:-1])):
        raise NoMeaning
    return positions if ascending else np.flip(positions, axis)


def sort(x: np.ndarray, axis: int, ascending: bool) -> np.ndarray:
    return np.sort(x, axis) if ascending else np.flip(np.sort(x, axis), axis)
