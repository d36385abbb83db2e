"""The option dtype, where it says what to compute in."""

from typing import Any, Callable, Iterator

import numpy as np

from areas.unary import REAL
from cases import Case, array, case, mixed

BYTES = array([100, 3, 7], "int8")
OTHERS = array([90, 2, 5], "int8")
THIRDS = array([1 / 3, 2 / 3])
NUMPYS = {
    "pow": "power",
    "atan2": "arctan2",
    "bitwise_invert": "invert",
    "bitwise_left_shift": "left_shift",
    "bitwise_right_shift": "right_shift",
    **{f"a{name}": f"arc{name}" for name in "sin cos tan sinh cosh tanh".split()},
}


def cases() -> Iterator[Case]:
    for name in [*REAL, *(f"a{name}" for name in "sin cos tan sinh cosh tanh".split())]:
        if name != "fix":
            yield ufunc(name, THIRDS, dtype="float64")
    for name in "abs absolute positive negative sign square reciprocal invert bitwise_not bitwise_invert".split():
        yield ufunc(name, array([-128, 100], "int8"), dtype="int32")
    for name in "add subtract multiply maximum minimum fmax fmin floor_divide mod remainder fmod power pow".split():
        yield ufunc(name, BYTES, array([4, 2, 5], "int8"), dtype="int32")
    for name in "bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift gcd lcm".split():
        yield ufunc(name, BYTES, array([7, 2, 5], "int8"), dtype="int64")
    for name in "divide true_divide arctan2 atan2 hypot copysign logaddexp ldexp".split():
        yield ufunc(name, BYTES, OTHERS, dtype="float64")
    yield from kinds()
    yield from joins()
    yield from (case("clip", BYTES, *bounds, dtype="float32") for bounds in ((5, 50), (3.5, 9.5), (OTHERS, BYTES)))
    yield case("matmul", BYTES, OTHERS, dtype="int32")
    yield case("einsum", "i,i", [BYTES, OTHERS], dtype="int32").like(lambda text, arrays, dtype: np.einsum(text, *arrays, dtype=dtype))
    for dtype in "int8", "float64", "bool":
        yield case("trace", array([[100, 1], [2, 100]], "int32"), dtype=dtype)
    yield case("trace", array([[1.75, 1], [2, 1.75]]), dtype="int32")
    yield case("linalg.trace", mixed(2, 3, 3), dtype="float64").like(lambda a, dtype: np.trace(a, 0, -2, -1, dtype))


def ufunc(name: str, *args: Any, dtype: str) -> Case:
    return case(name, *args, dtype=dtype).like(getattr(np, NUMPYS.get(name, name)))


def kinds() -> Iterator[Case]:
    bools = array([True, False, True], "bool")
    yield from (case("add", bools, bools, dtype=dtype) for dtype in ("bool", "uint8", "int32", "float16"))
    yield case("add", array([200, 7], "int64"), array(100, "int64"), dtype="int8")
    yield case("add", array([0.1], "float64"), array([0.2], "float64"), dtype="float32").exact()
    yield from (case("multiply", BYTES, 3, dtype="int32"), case("subtract", 0.5, BYTES, dtype="float32"))
    yield from (case("add", a, a, dtype="float64") for a in (array(2), mixed(0, 2)))
    yield from (case("add", THIRDS, THIRDS, dtype="int32").fails(), case("add", BYTES, 0.5, dtype="int32").fails())
    yield from (case("add", BYTES, BYTES, dtype=dtype).fails() for dtype in ("uint8", "bool"))
    yield from (case("sqrt", BYTES, dtype="int32").fails(), case("divide", BYTES, BYTES, dtype="int32").fails())
    yield case("bitwise_and", BYTES, BYTES, dtype="float32").fails()
    yield case("add", BYTES, 300, dtype="int8").refused()


def joins() -> Iterator[Case]:
    for name in "concatenate", "concat":
        yield case(name, [BYTES, THIRDS], dtype="float64").like(np.concatenate)
    yield case("concatenate", [mixed(2, 2), THIRDS], axis=None, dtype="float64")
    yield case("concatenate", [BYTES, THIRDS], dtype="int32").fails()
    yield case("append", BYTES, OTHERS, dtype="int64").like(lambda a, b, dtype: np.concatenate([a, b], dtype=dtype))
    for name in "stack", "vstack", "row_stack", "hstack":
        yield case(name, [BYTES, OTHERS], dtype="float32").like(converting(getattr(np, name)))


def converting(join: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """These have had a dtype since NumPy 1.24."""
    return lambda arrays, dtype: join([a.astype(dtype) for a in arrays])
