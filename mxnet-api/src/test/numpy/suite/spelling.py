"""The ways in which Java could be given a Python value, from the closest to the farthest."""

from __future__ import annotations

import types
import warnings
from typing import Any

import numpy as np

from record import argument, array_text

DTYPES = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64".split()
MOST_ELEMENTS = 4096
OF_ANOTHER_TYPE = "of a type that MXNet lacks"
TOO_LARGE = "too large"


class Foreign(Exception):
    """The value has a type that MXNet lacks, or too many elements to write down."""


class Several(tuple):
    """Arrays that are not to be taken for the rows of one."""


def spellings(value: Any) -> list[Any]:
    if value is None or isinstance(value, str):
        return [value]
    if isinstance(value, (slice, types.FunctionType)):
        return []
    if isinstance(value, (np.ndarray, np.generic)):
        text = _text(value)
        if value.ndim == 0:
            return [text, *_plain(value.item()), *_stand_ins(value.item())]
        return [text, *_plain(value.tolist()), [_text(row) for row in value]] if value.size <= 128 else [text]
    if isinstance(value, (bool, int, float)):
        return [*_plain(value), _text(value), *_stand_ins(value)]
    if isinstance(value, (list, tuple, range)):
        return _sequence(value)
    raise Foreign(OF_ANOTHER_TYPE)


def dtype_name(value: Any) -> str:
    name = np.dtype(value).name
    if name not in DTYPES:
        raise Foreign(OF_ANOTHER_TYPE)
    return name


def result(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [result(part) for part in value]
    return value if isinstance(value, bool) else _text(value)


def _sequence(items: Any) -> list[Any]:
    if len(items) > MOST_ELEMENTS:
        raise Foreign(TOO_LARGE)
    if any(item is None or isinstance(item, str) for item in items):
        raise Foreign(OF_ANOTHER_TYPE)
    arrays = [_text(item) for item in items]
    if isinstance(items, Several) or len({np.shape(item) for item in items}) > 1:
        return [arrays]
    whole = np.asarray(items)
    if whole.shape == (0,):
        return [_text(whole), []]
    return [_text(whole), *_plain(whole.tolist()), arrays]


def _plain(value: Any) -> list[Any]:
    """Numbers, or lists of them. Java widens a long to a double by itself."""
    numbers = np.asarray(value)
    if numbers.dtype.kind == "i":
        return [numbers.tolist(), numbers.astype(float).tolist()]
    return [argument(numbers.tolist())] if numbers.dtype.kind in "bf" else []


def _stand_ins(number: Any) -> list[Any]:
    """NumPy takes a number for a tuple of one, and a bool or a whole real for a count."""
    whole = isinstance(number, bool) or (isinstance(number, float) and number.is_integer())
    return [*_plain([number]), *(_plain(int(number)) if whole else [])]


def _text(value: Any) -> str:
    if type(value) not in (np.ndarray, bool, int, float, list, tuple, range) and not isinstance(value, np.generic):
        raise Foreign(OF_ANOTHER_TYPE)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        array = np.asarray(value)
    if array.size > MOST_ELEMENTS or max(array.shape, default=0) > MOST_ELEMENTS:
        raise Foreign(TOO_LARGE)
    dtype_name(array.dtype)
    return array_text(array)
