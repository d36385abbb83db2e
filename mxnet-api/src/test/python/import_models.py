"""Runs the export in a folder on its data.npy, with "classic" arrays, "numpy" ones or both."""

import sys
from pathlib import Path

import mxnet as mx
import numpy


def run(folder: Path, mode: str) -> None:
    classic = mode == "classic"
    (mx.npx.reset_np if classic else mx.npx.set_np)()
    symbol, parameters = str(folder / "net-symbol.json"), str(folder / "net-0003.params")
    net = mx.gluon.SymbolBlock.imports(symbol, ["data"], parameters)
    data = (mx.nd if classic else mx.np).array(numpy.load(folder / "data.npy"))
    numpy.save(folder / f"{mode}.npy", net(data).asnumpy())


if __name__ == "__main__":
    for each in sys.argv[2].split(","):
        run(Path(sys.argv[1]), each)
