"""Writes files of arrays with NumPy and MXNet, or checks Java's copies of them.

Usage: array_files.py write|check FOLDER
"""

import sys
from pathlib import Path

import mxnet as mx
import numpy as np

Arrays = dict[str, np.ndarray]

DTYPES = "f2 f4 f8 i1 i4 i8 u1 ?".split() + ("i2 u2 u4 u8".split() if sys.argv[3] == "2.0" else [])
BLOCK = np.arange(24).reshape(2, 3, 4) * 5 % 7
DENSE: Arrays = {dtype: BLOCK.astype(dtype) for dtype in DTYPES}
EMPTY: Arrays = {"empty": np.zeros((0, 3), "f4"), "größe": np.ones(2, "f4")}
SCALAR: Arrays = {"scalar": np.array(2.5, "f4"), **EMPTY}
ONE: Arrays = {"arr_0": BLOCK.astype("f4")}
LIST: Arrays = {f"arr_{i}": np.full(2, i, "f4") for i in range(12)}
MATRIX = np.array([[0, 0, 0], [1, 0, 2]], "f4")
# Each name ends in the storage type.
SPARSE: Arrays = {
    "a-csr": MATRIX,
    "a-row_sparse": MATRIX,
    "zero-csr": MATRIX * 0,
    "zero-row_sparse": MATRIX * 0,
    "a-default": MATRIX,
}
CONTENTS: dict[str, Arrays] = {
    "numpy-stored": DENSE,
    "numpy-deflated": SCALAR,
    "numpy-turned": DENSE,
    "numpy-v1": ONE,
    "numpy-v2": ONE,
    "numpy-v3": ONE,
    "mxnet-npy": ONE,
    "mxnet-npz": DENSE,
    "mxnet-npz-sparse": SPARSE,
    "mxnet-v2": DENSE,
    "mxnet-v2-list": LIST,
    "mxnet-v2-sparse": SPARSE,
    "mxnet-v3": SCALAR,
    "numpy-empty": EMPTY,
    "numpy-list": LIST,
    "numpy-nothing": {},
}


def to_mxnet(arrays: Arrays) -> dict[str, mx.nd.NDArray]:
    converted = {name: mx.nd.array(a, dtype=a.dtype) for name, a in arrays.items()}
    if arrays is SPARSE:
        return {name: a.tostype(name.split("-")[1]) for name, a in converted.items()}
    return converted


def save_npz(file: Path, arrays: Arrays) -> None:
    """npx.savez takes no sparse array, though the function behind it does."""
    converted = to_mxnet(arrays)
    handles = mx.base.c_handle_array(list(converted.values()))
    names = mx.base.c_str_array(list(converted))
    path = mx.base.c_str(str(file))
    mx.base.check_call(mx.base._LIB.MXNDArraySave(path, len(arrays), handles, names))


def write(folder: Path) -> None:
    turned = {
        name: np.asfortranarray(a.astype(a.dtype.newbyteorder(">")))
        for name, a in DENSE.items()
    }
    for name, save, arrays in [
        ("stored", np.savez, DENSE),
        ("deflated", np.savez_compressed, SCALAR),
        ("turned", np.savez, turned),
        ("empty", np.savez, EMPTY),
        ("list", np.savez, LIST),
        ("nothing", np.savez, {}),
    ]:
        with open(folder / f"numpy-{name}", "wb") as file:
            save(file, **arrays)
    for version in 1, 2, 3:
        with open(folder / f"numpy-v{version}", "wb") as file:
            np.lib.format.write_array(file, ONE["arr_0"], (version, 0))

    with mx.np_shape(True):
        mx.npx.save(str(folder / "mxnet-npy"), mx.np.array(ONE["arr_0"]))
    save_npz(folder / "mxnet-npz", DENSE)
    save_npz(folder / "mxnet-npz-sparse", SPARSE)
    with mx.np_shape(False):
        mx.nd.save(str(folder / "mxnet-v2"), to_mxnet(DENSE))
        mx.nd.save(str(folder / "mxnet-v2-list"), list(to_mxnet(LIST).values()))
        mx.nd.save(str(folder / "mxnet-v2-sparse"), to_mxnet(SPARSE))
    with mx.np_shape(True):
        mx.nd.save(str(folder / "mxnet-v3"), to_mxnet(SCALAR))


def compare(file: Path, found: Arrays, expected: Arrays) -> None:
    assert found.keys() == expected.keys(), (file, list(found))
    for name, array in expected.items():
        same = found[name].dtype == array.dtype and np.array_equal(found[name], array)
        assert same, (file, name, found[name])


def check_mxnet(file: Path, expected: Arrays, numpy_shapes: bool) -> None:
    with mx.np_shape(numpy_shapes):
        loaded = mx.nd.load(str(file))
        if isinstance(loaded, list):
            loaded = {f"arr_{i}": array for i, array in enumerate(loaded)}
        elif file.suffix == ".params":
            assert expected is not LIST, file
        if expected is SPARSE:
            assert all(name.endswith(a.stype) for name, a in loaded.items()), file
        compare(file, {name: a.asnumpy() for name, a in loaded.items()}, expected)


def check_gluon(file: Path) -> None:
    """In the mode that MXNet 2.0 starts in, Gluon reads version 2 by itself."""
    mx.npx.set_np()
    block = mx.gluon.Block()
    block.größe = mx.gluon.Parameter(shape=(2,))
    block.load_parameters(str(file), ignore_extra=True)
    assert block.größe.data().tolist() == [1, 1]


def check(folder: Path) -> None:
    files = sorted(folder.iterdir())
    for file in files:
        expected = CONTENTS[file.stem]
        if file.suffix == ".params":
            check_mxnet(file, expected, numpy_shapes=expected is SCALAR)
            continue
        if file.suffix == ".npy":
            compare(file, {"arr_0": np.load(file)}, expected)
        elif expected is SPARSE:
            assert np.load(file)["a-csr/format"] == b"csr", file
        else:
            compare(file, dict(np.load(file)), expected)
        check_mxnet(file, expected, numpy_shapes=True)
        if expected is not SCALAR:
            check_mxnet(file, expected, numpy_shapes=False)
    check_gluon(folder / "numpy-empty.params")
    print(len(files), "files agree")


if __name__ == "__main__":
    mx.npx.reset_np()
    {"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))
