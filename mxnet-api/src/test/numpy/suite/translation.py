"""Restates a call of NumPy by the names of its parameters, as docs/numpy.md says that it reads."""

from __future__ import annotations

import inspect
import string
from typing import Any, Callable

import numpy as np

from record import camel
from suite.spelling import OF_ANOTHER_TYPE, Foreign, Several, dtype_name, spellings

Arguments = dict[str, Any]

ALIASES = {"left_shift": "bitwise_left_shift", "right_shift": "bitwise_right_shift"}

# Where Java returns more arrays than NumPy, this key has the places of those to read.
PARTS = "parts"

# These only permit NumPy something, or are about subclasses and views.
WITHOUT_EFFECT = {"subok", "copy", "overwrite_input", "max_work"}

# Functions written in C do not tell their signatures.
SIGNATURES: dict[str, Callable[..., None]] = {
    "arange": lambda start=0, stop=None, step=1, dtype=None: None,
    "bincount": lambda x, weights=None, minlength=0: None,
    "concatenate": lambda arrays, axis=0, out=None, dtype=None, casting="same_kind": None,
    "dot": lambda a, b, out=None: None,
    "einsum": lambda *operands, out=None, dtype=None, order="K", casting="safe", optimize=False: None,
    "inner": lambda a, b: None,
    "product": np.prod,
    "sometrue": np.any,
    "unravel_index": lambda indices, shape, order="C": None,
    "vdot": lambda a, b: None,
    "where": lambda condition, x=None, y=None: None,
    "zeros": lambda shape, dtype=None, order="C": None,
}
UFUNCS: dict[int, Callable[..., None]] = {
    1: lambda x, out=None, where=True, casting="same_kind", order="K", dtype=None, **more: None,
    2: lambda x1, x2, out=None, where=True, casting="same_kind", order="K", dtype=None, **more: None,
}


def java_name(name: str) -> str:
    """No array here is a view, so the questions about shared memory have other answers."""
    return "" if name.endswith("_memory") else camel(ALIASES.get(name, name))


def translate(name: str, function: Any, args: tuple[Any, ...], options: Arguments) -> Arguments:
    """Each parameter in NumPy's order, with its spellings and whether it has its default."""
    described = UFUNCS[function.nin] if isinstance(function, np.ufunc) else SIGNATURES.get(name, function)
    signature = inspect.signature(described)
    bound = signature.bind(*args, **options)
    bound.apply_defaults()
    given: Arguments = {}
    for key, value in bound.arguments.items():
        given.update(value if signature.parameters[key].kind == inspect.Parameter.VAR_KEYWORD else {key: value})
    defaults = {key: parameter.default for key, parameter in signature.parameters.items()}
    if given.get("like") is not None:
        raise Foreign(OF_ANOTHER_TYPE)
    if isinstance(given.get("out"), tuple):
        (given["out"],) = given["out"]
    if given.get("order") in ("A", "K") and name in ("ravel", "reshape"):
        given["order"] = _layout(np.asarray(given["a"]), given["order"])
    if given.get("casting") != "unsafe":
        given.pop("casting", None)
    method = RESTATEMENTS[name](given) or name if name in RESTATEMENTS else name
    parts = given.pop(PARTS, None)
    parameters = [
        _parameter(key, value, defaults.get(key, None))
        for key, value in given.items()
        if key not in WITHOUT_EFFECT
    ]
    elementwise = isinstance(function, np.ufunc) and not function.signature
    return {"call": java_name(method), "elementwise": elementwise, "parameters": parameters, PARTS: parts}


def untranslated(name: str) -> Arguments:
    """A call that no method takes, so that it counts against Java if NumPy answers it."""
    parameter = {"name": "untranslated", "unset": False, "spellings": []}
    return {"call": java_name(name), "elementwise": False, "parameters": [parameter]}


def _parameter(key: str, value: Any, default: Any) -> Arguments:
    unset = value is default or value is np._NoValue or (type(value) is type(default) and value == default)
    if key == "dtype":
        values = [None if value is None else dtype_name(value)]
        unset = value is None
    else:
        values = [] if value is np._NoValue else spellings(value)
    return {"name": camel(key), "unset": bool(unset), "spellings": values}


def _layout(a: np.ndarray, order: str) -> str:
    """An array reaches Java without its layout, so an order that follows the layout is named."""
    if a.flags.c_contiguous:
        return order
    return "F" if a.flags.f_contiguous else "C" if order == "A" else "as its strides lie"


def _arange(given: Arguments) -> None:
    if given["stop"] is None:
        given["start"], given["stop"] = 0, given["start"]
    dtype = given.pop("dtype")
    given.update(by=given.pop("step"), dtype=dtype)


def _at_least(given: Arguments) -> None:
    arrays = given["arys"]
    given["arys"] = np.asanyarray(arrays[0]) if len(arrays) == 1 else Several(arrays)


def _average(given: Arguments) -> str:
    return "average_and_weight" if given.pop("returned") else "average"


def _bincount(given: Arguments) -> None:
    if np.size(given["x"]) == 0:
        given["x"] = np.zeros(0, int)


def _clip(given: Arguments) -> str:
    if given["a_min"] is not None and given["a_max"] is not None:
        return "clip"
    lower = given["a_max"] is None
    del given["a_max" if lower else "a_min"]
    return "maximum" if lower else "minimum"


def _eigh(given: Arguments) -> None:
    given["UPLO"] = {"L": "lower", "U": "upper"}[given["UPLO"].upper()]


def _einsum(given: Arguments) -> None:
    first, *rest = operands = given.pop("operands")
    if not isinstance(first, str):
        words = [_letters(axes) for axes in operands[1::2]]
        ending = "->" + _letters(operands[-1]) if len(operands) % 2 else ""
        first, rest = ",".join(words) + ending, operands[0 : 2 * len(words) : 2]
    # Any path gives the same sum.
    options = {**given, "optimize": bool(given["optimize"])}
    given.clear()
    given.update(subscripts=first, operands=rest, **options)


def _insert(given: Arguments) -> None:
    if isinstance(given["obj"], list) and not given["obj"]:
        given["obj"] = np.zeros(0, int)


def _letters(axes: Any) -> str:
    alphabet = string.ascii_uppercase + string.ascii_lowercase
    if any(axis is not Ellipsis and not 0 <= axis < len(alphabet) for axis in axes):
        raise ValueError(axes)
    return "".join("..." if axis is Ellipsis else alphabet[axis] for axis in axes)


def _linspace(given: Arguments) -> str:
    return "linspace_and_step" if given.pop("retstep") else "linspace"


def _lstsq(given: Arguments) -> None:
    if given["rcond"] is None:
        del given["rcond"]
    elif given["rcond"] == "warn":
        given["rcond"] = -1.0


def _pad(given: Arguments) -> None:
    if np.ndim(given["pad_width"]) > 0:
        given["pad_width"] = np.broadcast_to(given["pad_width"], (np.ndim(given["array"]), 2))


def _qr(given: Arguments) -> None:
    if given["mode"] == "r":
        given.update({"mode": "reduced", PARTS: [1]})


def _quantile(given: Arguments) -> None:
    given["method"] = given.pop("interpolation") or given["method"]


def _sort(given: Arguments) -> None:
    """NumPy reads only the first letter of a kind."""
    kinds = {kind[0]: kind for kind in ("quicksort", "heapsort", "mergesort", "stable")}
    given["kind"] = given["kind"] and kinds[given["kind"][0].lower()]


def _svd(given: Arguments) -> str:
    if given.pop("compute_uv"):
        return "linalg.svd"
    del given["full_matrices"]
    return "linalg.svdvals"


def _tensordot(given: Arguments) -> None:
    if isinstance(given["axes"], (list, tuple)):
        given["axes_a"], given["axes_b"] = given.pop("axes")


def _unique(given: Arguments) -> str:
    parts = tuple(i for i, part in enumerate(("index", "inverse", "counts"), 1) if given.pop(f"return_{part}"))
    named = {(): "unique", (2,): "unique_inverse", (3,): "unique_counts"}
    if parts not in named:
        given[PARTS] = [0, *parts]
    return named.get(parts, "unique_all")


def _where(given: Arguments) -> str:
    return "nonzero" if given["x"] is None and given["y"] is None else "where"


# Each changes the arguments, and may name another method.
RESTATEMENTS: dict[str, Callable[[Arguments], Any]] = {
    "arange": _arange,
    "argsort": _sort,
    "average": _average,
    "bincount": _bincount,
    "clip": _clip,
    "einsum": _einsum,
    "insert": _insert,
    "linalg.eigh": _eigh,
    "linalg.eigvalsh": _eigh,
    "linalg.qr": _qr,
    "linalg.lstsq": _lstsq,
    "linalg.svd": _svd,
    "linspace": _linspace,
    "pad": _pad,
    "percentile": _quantile,
    "quantile": _quantile,
    "sort": _sort,
    "tensordot": _tensordot,
    "unique": _unique,
    "where": _where,
    **{f"atleast_{n}d": _at_least for n in (1, 2, 3)},
}
