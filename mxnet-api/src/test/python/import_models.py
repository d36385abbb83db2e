"""Runs the exports in a folder on its data.npy: all with NumPy arrays, two with classic ones."""

import sys
from pathlib import Path
from typing import Any, Callable

import mxnet as mx
import numpy


def run_all(folder: Path, pattern: str, mode: str, array: Callable[[numpy.ndarray], Any]) -> None:
    for symbol in folder.glob(f"{pattern}-symbol.json"):
        prefix = str(symbol)[: -len("-symbol.json")]
        net = mx.gluon.SymbolBlock.imports(str(symbol), ["data"], f"{prefix}-0003.params")
        numpy.save(f"{prefix}-{mode}.npy", net(array(numpy.load(folder / "data.npy"))).asnumpy())


if __name__ == "__main__":
    mx.npx.reset_np()
    run_all(Path(sys.argv[1]), "net[01]", "classic", mx.nd.array)
    mx.npx.set_np()
    run_all(Path(sys.argv[1]), "net*", "numpy", mx.np.array)
