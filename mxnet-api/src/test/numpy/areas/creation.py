"""New arrays."""

from typing import Any, Callable, Iterator

import numpy as np

from cases import Case, array, case, mixed


def cases() -> Iterator[Case]:
    for name in "zeros", "ones":
        yield from (case(name, shape) for shape in ((2, 3), (), (0, 2)))
        yield from (case(name, (2,), dtype=dtype) for dtype in ("bool", "int16", "float64"))
        for a in mixed(2, 1, dtype="int8"), array(3), mixed(0):
            yield case(f"{name}_like", a)
        yield case(f"{name}_like", mixed(2), dtype="bool")
    yield from (case("full", (2,), 7), case("full", (), 0.5), case("full", (0,), 1.5))
    yield from (case("full", (2,), 2**62 + 1), case("full", (2,), 2.75, dtype="int32"))
    yield from (case("full", (1,), 1, dtype=dtype) for dtype in ("bool", "float16", "uint64"))
    yield from (case("full_like", mixed(2, dtype="int32"), value) for value in (7, 2.75))
    yield case("full_like", mixed(2), 7, dtype="uint8")
    yield case("full_like", mixed(2, dtype="int64"), 2**53 + 1)
    for name in "eye", "tri":
        for n, options in (2, {}), (0, {}), (2, {"m": 3, "k": 1}), (3, {"k": -1}), (2, {"k": 4}):
            yield case(name, n, **options).like(with_columns(getattr(np, name)))
        yield case(name, 2, dtype="int32")
    yield from (case("identity", 2), case("identity", 2, dtype="bool"), case("identity", -1).fails())
    for name in "blackman", "hamming", "hanning":
        yield from (case(name, m) for m in (0, 1, 5))
        yield case(name, 4, dtype="float64").like(lambda m, dtype, name=name: getattr(np, name)(m))
    yield from sequences()


def with_columns(function: Callable[..., np.ndarray]) -> Callable[..., Any]:
    return lambda n, m=None, **options: function(n, M=m, **options)


def sequences() -> Iterator[Case]:
    for args in (4,), (2, 5), (5, -2, -3), (0,), (3, 1), (2.5,), (0.5, 3.0), (1.0, 1.3, 0.1), (1.0, 0.0, 0.5):
        yield case("arange", *args)
    yield from (case("arange", 2**62 + 1, 2**62 + 3), case("arange", 0, 5, 0).fails())
    yield from (case("arange", 3, dtype="float32"), case("arange", 0.0, 0.3, 0.1, dtype="float64"))
    for name in "linspace", "logspace":
        yield case(name, 0.0, 0.98)
        yield from (case(name, 1.0, -2.0, num) for num in (0, 1, 4))
        yield from (case(name, 0.0, 1.0, 3, endpoint=False, dtype="float64"), case(name, 0.0, 1.0, -1).fails())
    yield case("linspace", 0.1, 0.7, 7, dtype="float64").exact()
    yield case("linspace", -2.0, 2.0, 4, dtype="int32")
    yield case("logspace", 0.0, 3.0, 4, base=2.0)
    yield from spacings()


def spacings() -> Iterator[Case]:
    low, high = array([[0], [1]]), array([2, 0.5, 1])
    for name in "linspace", "logspace", "linspace_and_step":
        like = linspace_and_step if name.endswith("step") else getattr(np, name)
        for start in 0.5, array([1]):
            for stop in 2.0, array(3):
                yield from (case(name, start, stop, *num).like(like) for num in ((), (3,)))
        yield from (case(name, low, high, 3, axis=axis).like(like) for axis in (0, 1, -1))
        yield from (case(name, low, high, num, endpoint=False).like(like) for num in (0, 1, 2))
        yield case(name, array([0, 1], "float64"), 2.0, 1, dtype="float64").like(like)
        yield from (case(name, mixed(0), 1.0, 2).like(like), case(name, 0.0, 1.0, 2, axis=-1).like(like))
        yield case(name, mixed(2), mixed(3), 2).like(like).fails()
        yield case(name, low, high, 2, axis=3).like(like).fails()
    yield case("linspace", array([-1, 0], "int8"), array([120, -120], "int8"), 4, dtype="int32")
    yield from (case("linspace", 1.5, 1.5, 3), case("linspace_and_step", 0.0, 1.0, 1).like(linspace_and_step))
    yield case("linspace", 0.0, 2e-323, 10, endpoint=False, dtype="float64").exact()


def linspace_and_step(start: Any, stop: Any, *num: int, **options: Any) -> dict[str, np.ndarray]:
    """Where there is no step, NumPy gives one NaN, whatever the shape of the ends."""
    samples, step = np.linspace(start, stop, *num, retstep=True, **options)
    return {"samples": samples, "step": np.broadcast_to(step, np.broadcast(start, stop).shape)}
