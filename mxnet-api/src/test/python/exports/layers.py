"""Every layer, cell, loss and transform of Gluon, and the architectures of its model zoo."""

from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy
from graphs import NEWEST, Case, Cases, Graph, block_of, in_mode, noise, of_block
from mxnet import gluon
from mxnet.gluon.model_zoo import vision

MODES = (True,) if NEWEST else (False, True)
MAPS = {1: (2, 4, 8), 2: (2, 4, 8, 8), 3: (2, 8, 4, 4, 4)}
# The others of each family differ only in depth or width. Each has the side of its image.
ZOO = {
    "alexnet": 64, "densenet121": 224, "inceptionv3": 299, "mobilenet0.25": 32, "mobilenetv2_0.25": 32,
    "resnet18_v1": 32, "resnet18_v2": 32, "resnet50_v1": 32, "resnet50_v2": 32,
    "squeezenet1.0": 224, "squeezenet1.1": 224, "vgg11": 32, "vgg11_bn": 32,
}  # fmt: skip


def classes() -> SimpleNamespace:
    modules = [gluon.data.vision.transforms, gluon.loss, gluon.nn, gluon.rnn]
    if not NEWEST:
        modules += [gluon.contrib.nn, gluon.contrib.rnn, gluon.contrib.cnn]
    return SimpleNamespace(
        **{name: value for module in modules for name, value in vars(module).items()}
    )


def on_maps() -> list[tuple[str, int]]:
    """Layers, each with the number of axes of the maps that it takes."""
    texts = [
        f"Activation('{kind}')" for kind in ("relu", "sigmoid", "tanh", "softrelu", "softsign")
    ]
    texts += [
        "LeakyReLU(0.1)",
        "PReLU()",
        "PReLU(in_channels=16)",
        "ELU()",
        "SELU()",
        "GELU()",
        "Swish()",
        "SiLU()",
    ]
    texts += [
        "Dense(5)",
        "Dense(5, 'relu', flatten=False, use_bias=False)",
        "Dropout(0.5)",
        "Dropout(0.5, (1,))",
    ]
    texts += [
        "BatchNorm()",
        "BatchNorm(axis=-1)",
        "BatchNorm(scale=False, center=False)",
        "BatchNormReLU()",
    ]
    texts += [
        "SyncBatchNorm(num_devices=1)",
        "InstanceNorm()",
        "InstanceNorm(axis=2, scale=True)",
        "LayerNorm()",
    ]
    texts += [
        "LayerNorm(axis=1)",
        "GroupNorm()",
        "GroupNorm(2)",
        "Flatten()",
        "Identity()",
        "HybridLambda('tanh')",
    ]
    listed = [(text, axes) for text in texts for axes in MAPS]
    for axes in MAPS:
        kinds = [
            "Conv#D(16, 3)",
            "Conv#D(8, 3, 2, 1, groups=4, activation='relu')",
            "Conv#D(3, 2, dilation=2)",
        ]
        kinds += ["Conv#DTranspose(16, 3)", "Conv#DTranspose(4, 3, 2, 1, 1)", "PixelShuffle#D(2)"]
        kinds += [
            "MaxPool#D()",
            "MaxPool#D(3, 2, 1, ceil_mode=True)",
            "GlobalMaxPool#D()",
            "GlobalAvgPool#D()",
        ]
        kinds += ["AvgPool#D()", "AvgPool#D(3, 2, 1, ceil_mode=True, count_include_pad=False)"]
        kinds += [
            f"{pool}Pool#D(layout='N{'DHW'[-axes:]}C')" for pool in ("Max", "Avg", "GlobalAvg")
        ]
        listed += [(kind.replace("#", str(axes)), axes) for kind in kinds]
    planar = [
        "ReflectionPad2D(1)",
        "DeformableConvolution(4, 3)",
        "ModulatedDeformableConvolution(4, 3)",
    ]
    return listed + [(text, 2) for text in planar]


def make(text: str) -> Any:
    return eval(text, vars(classes()))


def stacked(texts: list[str], shape: tuple[int, ...]) -> Graph:
    net = gluon.nn.HybridSequential()
    net.add(*map(make, texts))
    return of_block(net, [noise(*shape)])


def applied(text: str, *inputs: numpy.ndarray) -> Graph:
    layer = make(text)
    graph = of_block(block_of(lambda _, *given: layer(*given), layer), inputs)
    graph.random = text.startswith("Random")
    return graph


def with_states(text: str) -> Graph:
    layer = make(text)
    states = [noise(*info["shape"]) for info in layer.state_info(5 if "NTC" in text else 2)]
    return of_block(
        block_of(lambda _, x, *given: layer(x, list(given)), layer), [noise(5, 2, 4), *states]
    )


def unrolled(text: str, shape: tuple[int, ...], with_lengths: bool) -> Graph:
    cell = make(text)
    if NEWEST:
        cell.infer_shape(0, in_mode(noise(2, *shape)), False)

    def function(_: Any, x: Any, lengths: Any = None) -> Any:
        return cell.unroll(3, x, merge_outputs=True, valid_length=lengths)

    inputs = [noise(2, 3, *shape), numpy.array([3, 2], "float32")]
    return of_block(block_of(function, cell), inputs[: 1 + with_lengths])


def joined(kind: str, *texts: str) -> Graph:
    net = make(kind)
    net.add(*map(make, texts))
    return of_block(net, [noise(*MAPS[2])])


def recurrent() -> list[tuple[str, Any]]:
    listed = []
    for kind in ("RNN", "LSTM", "GRU"):
        for options in (
            "",
            ", 2, bidirectional=True",
            ", layout='NTC'",
            ", 2, dropout=0.5",
            ", projection_size=3",
        ):
            text = f"{kind}(6{options})"
            listed += [
                (text, partial(stacked, [text], (5, 2, 4))),
                (text + " with states", partial(with_states, text)),
            ]
            around = ["Conv1D(16, 1)", text, "Dense(3, flatten=False)", text, "Dense(2)"]
            listed.append((" ".join(around), partial(stacked, around, (5, 2, 4))))
    cells = {
        text: (4,)
        for text in (
            "RNNCell(5)",
            "LSTMCell(5)",
            "GRUCell(5)",
            "LSTMPCell(5, 3)",
            "DropoutCell(0.5)",
        )
    }
    cells |= {
        text: (4,) for text in ("ResidualCell(GRUCell(4))", "ZoneoutCell(LSTMCell(4), 0.2, 0.2)")
    }
    cells |= {
        "BidirectionalCell(LSTMCell(3), GRUCell(3))": (4,),
        "VariationalDropoutCell(GRUCell(3), 0.2, 0.2)": (4,),
    }
    for axes in MAPS:
        shape = (2,) + (4,) * axes
        cells |= {
            f"Conv{axes}D{kind}Cell({shape}, 8, 3, 3)": shape for kind in ("RNN", "LSTM", "GRU")
        }
    for text, shape in cells.items():
        listed += [
            (f"{text} lengths={given}", partial(unrolled, text, shape, given))
            for given in (False, True)
        ]
    return listed


def others() -> list[tuple[str, Any]]:
    ids = numpy.array([[1, 2], [2, 1], [1, 1], [2, 2]], "float32")
    numpy.random.seed(0)
    a, b, c = noise(4, 3), noise(4, 3), noise(4, 3)
    calls = [("Embedding(3, 4)", ids), ("Embedding(3, 4, sparse_grad=True)", ids.astype("int32"))]
    losses = "L2 L1 SigmoidBinaryCrossEntropy KLDiv Huber Hinge SquaredHinge Logistic PoissonNLL SDML".split()
    calls += [(f"{name}Loss()", a, abs(b)) for name in losses]
    calls += [("SoftmaxCrossEntropyLoss()", a, ids[:, 0]), ("CTCLoss()", noise(4, 6, 4), ids)]
    calls += [("TripletLoss()", a, b, c), ("CosineEmbeddingLoss()", a, b, ids[:, 0] * 2 - 3)]
    image = (noise(8, 8, 3) * 100 + 128).astype("uint8")
    transforms = [
        "Cast()",
        "ToTensor()",
        "Resize(4)",
        "CropResize(1, 1, 4, 4, 6)",
        "RandomFlipLeftRight()",
    ]
    transforms += [
        f"Random{name}(0.2)"
        for name in "Brightness Contrast Saturation Hue ColorJitter Lighting".split()
    ]
    calls += [(text, image) for text in transforms] + [
        ("Normalize((0, 1, 2), (1, 2, 3))", noise(3, 4, 4))
    ]
    kind = "HybridConcatenate(1)" if NEWEST else "HybridConcurrent(1)"
    listed = [(text, partial(applied, text, *inputs)) for text, *inputs in calls]
    return [*listed, (kind, partial(joined, kind, "Conv2D(16, 1)", "Identity()", "Conv2D(3, 1)"))]


def every() -> Cases:
    listed = recurrent() + others()
    for text, axes in on_maps():
        for texts in ([text], [f"Conv{axes}D(16, 1)", "BatchNorm()", "Activation('relu')", text]):
            listed.append((f"{' '.join(texts)} {MAPS[axes]}", partial(stacked, texts, MAPS[axes])))
    for label, maker in listed:
        for numpy_mode in MODES:
            yield Case(f"{label} {'numpy' if numpy_mode else 'classic'}", numpy_mode, maker)


def architecture(name: str) -> Graph:
    return of_block(vision.get_model(name, classes=5), [noise(1, 3, ZOO[name], ZOO[name])])


def zoo() -> Cases:
    for name in ZOO:
        yield Case(name, NEWEST, partial(architecture, name), seconds=60)
