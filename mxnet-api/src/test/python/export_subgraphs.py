"""Exports networks whose graphs have subgraphs, with their results, and prints their names."""

import sys
from pathlib import Path

import numpy
from mxnet import np, npx
from mxnet.gluon import HybridBlock, nn


class Foreach(HybridBlock):
    def forward(self, x: np.ndarray) -> np.ndarray:
        return npx.foreach(lambda row, total: (row * total, row + total), x, x[0])[0]


class While(HybridBlock):
    def forward(self, x: np.ndarray) -> np.ndarray:
        _, last = npx.while_loop(lambda y: y.sum() < 500, lambda y: (y, y * 2), x, max_iterations=9)
        return last


class Cond(HybridBlock):
    def forward(self, x: np.ndarray) -> np.ndarray:
        return npx.cond(lambda y: y.sum() > 0, lambda y: y * 2, lambda y: y - 1, x)


def main(folder: Path) -> None:
    npx.set_np()
    data = numpy.linspace(0, 1, 64, dtype="float32").reshape(2, 2, 4, 4)
    numpy.save(folder / "data.npy", data)
    x = np.array(data)
    fused = nn.HybridSequential()
    fused.add(nn.Conv2D(4, 3), nn.BatchNorm(), nn.Activation("relu"), nn.Dense(3))
    for name, net in {"foreach": Foreach(), "while": While(), "cond": Cond(), "fused": fused}.items():
        net.initialize()
        if net is fused:
            net(x)
            net.optimize_for(x, backend="ONEDNN")
        else:
            net.hybridize()
        numpy.save(folder / f"{name}.npy", net(x).asnumpy())
        net.export(str(folder / name))
        print(name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
