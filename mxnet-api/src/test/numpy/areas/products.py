"""Products of vectors, matrices and tensors."""

from typing import Iterator

from cases import Case, case, mixed


def cases() -> Iterator[Case]:
    yield case("matmul", mixed(2, 3), mixed(3, 2))
    yield case("matmul", mixed(2, 3), mixed(2, 3)).fails()
