"""Runs Gluon's layers, of either line, for GluonLayersTest.

Usage: gluon_layers.py write FOLDER, and then gluon_layers.py check FOLDER.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import mxnet as mx
import numpy
from mxnet import autograd
from mxnet.gluon import HybridBlock, nn, rnn
from mxnet.gluon.model_zoo.vision import BasicBlockV1

NEWER = mx.__version__.startswith("2")
F = mx.np if NEWER else mx.nd
MAPS = (2, 4, 7, 6)
STEPS = (5, 2, 3)


def sequence(*blocks: HybridBlock) -> HybridBlock:
    net = nn.HybridSequential()
    net.add(*blocks)
    return net


class Selu(nn.Block):
    """The library's own has a wrong slope below zero."""

    def forward(self, x: Any) -> Any:
        return 1.0507009873554805 * nn.ELU(1.6732632423543772)(x)


class Attention(nn.Block):
    """Gluon has none, so this is the textbook's: causal, and one head at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.query = nn.Dense(6, flatten=False)
        self.key = nn.Dense(6, flatten=False)
        self.value = nn.Dense(6, flatten=False)
        self.output = nn.Dense(6, flatten=False)

    def forward(self, x: Any) -> Any:
        ops = mx.npx if NEWER else mx.nd
        future = F.array(numpy.triu(numpy.full((1, 4, 4), -1e9, "float32"), 1))
        q, k, v = self.query(x), self.key(x), self.value(x)
        heads = []
        for a, b in (0, 3), (3, 6):
            scores = ops.batch_dot(q[:, :, a:b], k[:, :, a:b], transpose_b=True) / 3**0.5
            heads.append(ops.batch_dot(ops.softmax(scores + future), v[:, :, a:b]))
        return self.output(F.concatenate(heads, axis=2) if NEWER else F.concat(*heads, dim=2))


CASES: dict[str, tuple[tuple[int, ...], Callable[[], Any]]] = {
    "dense": (MAPS, lambda: nn.Dense(5)),
    "denseOfTokens": (STEPS, lambda: nn.Dense(5, "tanh", use_bias=False, flatten=False)),
    "conv1d": ((2, 4, 9), lambda: nn.Conv1D(6, 3, strides=2, padding=1)),
    "conv2d": (MAPS, lambda: nn.Conv2D(6, 3, activation="relu")),
    "conv3d": ((2, 2, 4, 5, 4), lambda: nn.Conv3D(3, 2, use_bias=False)),
    "conv": (MAPS, lambda: nn.Conv2D(6, (3, 2), (1, 2), (2, 0), (2, 1), 2, in_channels=4)),
    "conv1dTranspose": ((2, 4, 5), lambda: nn.Conv1DTranspose(3, 3, 2, 1, 1)),
    "conv2dTranspose": (MAPS, lambda: nn.Conv2DTranspose(6, 2, strides=2, groups=2, in_channels=4)),
    "conv3dTranspose": ((1, 2, 3, 2, 3), lambda: nn.Conv3DTranspose(3, 2)),
    "maxPool1d": ((2, 4, 9), lambda: nn.MaxPool1D(2, ceil_mode=True)),
    "maxPool2d": (MAPS, lambda: nn.MaxPool2D(3, 2, 1)),
    "maxPool3d": ((2, 2, 4, 5, 4), lambda: nn.MaxPool3D(2)),
    "avgPool1d": ((2, 4, 9), lambda: nn.AvgPool1D(3, padding=1)),
    "avgPool2d": (MAPS, lambda: nn.AvgPool2D(3, 1, 1, count_include_pad=False)),
    "avgPool3d": ((2, 2, 4, 5, 4), lambda: nn.AvgPool3D(2)),
    "globalMaxPool": (MAPS, nn.GlobalMaxPool2D),
    "globalAvgPool": ((2, 4, 9), nn.GlobalAvgPool1D),
    "batchNorm": (MAPS, nn.BatchNorm),
    "batchNormOfLast": (STEPS, lambda: nn.BatchNorm(2, 0.5, 0.01, scale=False)),
    "layerNorm": (STEPS, nn.LayerNorm),
    "layerNormOfChannels": (MAPS, lambda: nn.LayerNorm(1, center=False)),
    "groupNorm": (MAPS, lambda: nn.GroupNorm(2)),
    "instanceNorm": (MAPS, nn.InstanceNorm),
    "embedding": ((3, 4), lambda: nn.Embedding(7, 5)),
    "lstm": (STEPS, lambda: rnn.LSTM(4)),
    "lstmStack": (STEPS, lambda: sequence(rnn.LSTM(4, 2, "NTC", bidirectional=True))),
    "gru": (STEPS, lambda: sequence(rnn.GRU(4, 2))),
    "gruBothWays": (STEPS, lambda: rnn.GRU(4, bidirectional=True)),
    "multiHeadAttention": ((2, 4, 6), Attention),
    "relu": (STEPS, lambda: nn.Activation("relu")),
    "sigmoid": (STEPS, lambda: nn.Activation("sigmoid")),
    "tanh": (STEPS, lambda: nn.Activation("tanh")),
    "softplus": (STEPS, lambda: nn.Activation("softrelu")),
    "softsign": (STEPS, lambda: nn.Activation("softsign")),
    "leakyRelu": (STEPS, lambda: nn.LeakyReLU(0.1)),
    "prelu": (MAPS, lambda: nn.PReLU(in_channels=4)),
    "elu": (STEPS, nn.ELU),
    "selu": (STEPS, Selu),
    "gelu": (STEPS, nn.GELU),
    "silu": (STEPS, nn.Swish),
    "sequence": (
        MAPS,
        lambda: sequence(nn.Conv2D(3, 3), sequence(nn.BatchNorm(), nn.Flatten()), nn.Dense(2)),
    ),
    "residual": (MAPS, lambda: BasicBlockV1(6, 2, downsample=True)),
}


def write(name: str, folder: Path) -> None:
    """The parameters; the arrays of a step; and after it each gradient, or else the value."""
    random = numpy.random.default_rng(0)
    shape, make = CASES[name]
    x = F.array(random.integers(0, 7, shape) if name == "embedding" else random.normal(size=shape))
    x = x.astype("float32")
    net = make()
    net.initialize()
    net(x)
    parameters = net._collect_params_with_prefix()
    for key, parameter in parameters.items():
        if name == "batchNormOfLast" and key == "gamma":
            continue  # The library overwrites a fixed gamma with ones.
        low = 0.2 if key.endswith("running_var") else -0.5
        parameter.set_data(F.array(random.uniform(low, 0.5, parameter.shape), dtype="float32"))
    net.save_parameters(str(folder / f"{name}.params"))
    inferred = net(x).asnumpy()
    head = F.array(random.normal(size=inferred.shape), dtype="float32")
    x.attach_grad("null" if name == "embedding" else "write")
    with autograd.record():
        y = net(x)
    y.backward(head)
    step = {"x": x, "head": head, "trained": y}
    if name != "embedding":
        step["slope"] = x.grad
    arrays = {k: a.asnumpy() for k, a in step.items()}
    numpy.savez(folder / f"{name}.npz", inferred=inferred, **arrays)
    after = {k: p.data() if p.grad_req == "null" else p.grad() for k, p in parameters.items()}
    numpy.savez(folder / f"{name}-after.npz", **{k: a.asnumpy() for k, a in after.items()})


def check(name: str, folder: Path) -> None:
    """What Java saved gives the same outputs here."""
    step = numpy.load(folder / f"{name}.npz")
    net = CASES[name][1]()
    net.load_parameters(str(folder / f"{name}-ours.params"))
    numpy.testing.assert_allclose(net(F.array(step["x"])).asnumpy(), step["inferred"], 1e-4, 1e-5)


def main(action: str, folder: str) -> None:
    if NEWER:
        mx.npx.set_np()
    if action == "write":
        for name in CASES:
            write(name, Path(folder))
        print(mx.__version__)
    else:
        saved = [name for name in CASES if Path(folder, f"{name}-ours.params").exists()]
        for name in saved:
            check(name, Path(folder))
        print(len(saved))


if __name__ == "__main__":
    main(*sys.argv[1:])
