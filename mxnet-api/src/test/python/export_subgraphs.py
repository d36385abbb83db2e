"""Exports networks whose graphs have subgraphs, with their results, and prints their names."""

import sys
from pathlib import Path

import mxnet as mx
import numpy
from mxnet.gluon import nn


def export_fused(folder: Path, data: numpy.ndarray) -> None:
    net = nn.HybridSequential()
    net.add(nn.Conv2D(4, 3), nn.BatchNorm(), nn.Activation("relu"), nn.Dense(3))
    net.initialize()
    x = mx.np.array(data)
    numpy.save(folder / "fused.npy", net(x).asnumpy())
    net.optimize_for(x, backend="ONEDNN")
    net(x)
    net.export(str(folder / "fused"))
    print("fused")


def export_control_flow(folder: Path, data: numpy.ndarray) -> None:
    mx.npx.reset_np()
    flow = mx.sym.contrib
    x = mx.sym.var("data")
    scale = mx.sym.var("scale")
    start = mx.sym.sum(x, axis=0)
    rows, _ = flow.foreach(lambda row, total: (row * total, row + total), x, start)
    _, last = flow.while_loop(
        lambda y: mx.sym.sum(y) < 100, lambda y: ([], [y * 2]), [x], max_iterations=9
    )
    branch = flow.cond(mx.sym.sum(x) > 0, lambda: mx.sym.broadcast_mul(x, scale), lambda: x - 1)
    first = data.sum(axis=0)
    cases = {
        "foreach": (rows, numpy.stack([data[0] * first, data[1] * (first + data[0])])),
        "while": (last[0], data * 4),
        "cond": (branch, data * 3),
    }
    for name, (symbol, result) in cases.items():
        symbol.save(str(folder / f"{name}-symbol.json"))
        mx.nd.save(str(folder / f"{name}-0000.params"), {"arg:scale": mx.nd.array([3])})
        numpy.save(folder / f"{name}.npy", result)
        print(name)


if __name__ == "__main__":
    ramp = numpy.linspace(0, 1, 64, dtype="float32").reshape(2, 2, 4, 4)
    numpy.save(Path(sys.argv[1]) / "data.npy", ramp)
    export_fused(Path(sys.argv[1]), ramp)
    export_control_flow(Path(sys.argv[1]), ramp)
