"""The options order and shape."""

from typing import Iterator

from cases import Case, array, case, mixed


def cases() -> Iterator[Case]:
    for order in "CFA":
        yield from (case("reshape", mixed(2, 3, 2), shape, order=order) for shape in ((4, 3), (2, -1, 3)))
    yield from (case("reshape", array(3), (1, 1), order="F"), case("reshape", mixed(1), (), order="F"))
    yield case("reshape", mixed(0, 2), (3, 0), order="F")
    yield case("reshape", mixed(2, 3), (4, 2), order="F").fails()
    for order in "CFAK":
        yield from (case(name, mixed(2, 3), order=order) for name in ("ravel", "copy", "zeros_like", "ones_like"))
    yield from (case("ravel", mixed(2, 2, 2, dtype=dtype), order="F") for dtype in ("bool", "int16", "float16"))
    yield from (case(name, (2, 3), order="F") for name in ("zeros", "ones"))
    yield from (case("full", (2, 3), 7, order="F"), case("eye", 2, k=1, order="F"))
    yield case("full_like", mixed(2, 3), 0.5, order="F")
    for shape in (3, 1), (), (0, 2):
        yield from (case(name, mixed(2, dtype="int8"), shape=shape) for name in ("zeros_like", "ones_like"))
        yield case("full_like", mixed(0), 7, shape=shape, dtype="int32", order="C")
    yield case("ones_like", mixed(2), shape=(-1, 2)).fails()
    for order in "CF":
        yield case("unravel_index", array([[22, 41], [37, 0]], "int64"), (7, 2, 3), order=order)
    yield from (case("expand_dims", mixed(2, 3), axes) for axes in ((0, -1), (3, 1, 0), (-3, 2), ()))
    yield from (case("expand_dims", mixed(2, 3), axes).fails() for axes in ((0, -4), (0, 4)))
    yield case("unravel_index", mixed(0, dtype="int64"), (2, 3))
