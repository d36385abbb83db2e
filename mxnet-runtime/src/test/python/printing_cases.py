"""Prints seeded arrays with what NumPy's str() makes of them, for PrintingTest.

    python printing_cases.py 120 > ../resources/dev/typedmx/printing-cases.txt

Each line has a dtype, a shape, bytes in hex that repeat to fill the array, and the text.
"""

import sys

import numpy as np

DTYPES = "float32 float64 float16 float32 float64 bool int8 uint8 int16 uint16 int32 uint32 int64 uint64"
SHAPES = [(), (), (), (1,), (4,), (5,), (30,), (2, 3), (2, 0), (2, 1, 13), (1001,), (40, 30), (2, 2, 1, 2), (7, 2, 80)]
SPECIAL = [0.0, -0.0, np.nan, np.inf, -np.inf, 1e-4, 1e8, 1e16, 0.1, 1000.0, 1.0]


def values(random: np.random.Generator, dtype: np.dtype) -> np.ndarray:
    count = 7
    style = random.integers(5)
    if dtype.kind == "b":
        return random.random(count) < 0.7
    if style == 0:
        return np.frombuffer(random.bytes(count * dtype.itemsize), dtype)
    if dtype.kind != "f":
        return random.integers(-9, 120, count).astype(dtype)
    reals = random.normal(size=count) * 10.0 ** random.integers(-6, 10)
    if style < 3:
        reals = np.round(reals, random.integers(4))
    if style % 2:
        reals[random.integers(count, size=2)] = random.choice(SPECIAL, 2)
    return reals.astype(dtype)


def main(count: int) -> None:
    random = np.random.default_rng(1)
    np.seterr(all="ignore")
    for _ in range(count):
        dtype = np.dtype(random.choice(DTYPES.split()))
        shape = SHAPES[random.integers(len(SHAPES))]
        pattern = values(random, dtype)
        text = str(np.resize(pattern, shape)).replace("\n", "|")
        print(dtype.name, ",".join(map(str, shape)), pattern.tobytes().hex(), text, sep=";")


if __name__ == "__main__":
    main(int(sys.argv[1]))
