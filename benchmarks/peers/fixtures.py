"""Writes the files that all sides read, into the working folder. Usage: fixtures.py DIGITS_CSV"""

import io
import sys

import mxnet as mx
import numpy
from encoder import Encoder
from mxnet import gluon, np, npx, recordio
from mxnet.gluon import nn

PHOTOS = 128
TRAINING_ROWS = 1437


def digits_network() -> nn.HybridSequential:
    """The network of examples/digits."""
    net = nn.HybridSequential()
    net.add(
        nn.Conv2D(16, 3, padding=1, activation="relu"),
        nn.Conv2D(32, 3, padding=1, activation="relu"),
        nn.MaxPool2D(2),
        nn.Dense(64, activation="relu"),
        nn.Dense(10),
    )
    return net


def export(net: gluon.HybridBlock, name: str, *shape: int) -> None:
    net.initialize(mx.init.Xavier())
    net.hybridize()
    net(np.zeros(shape))
    _, parameters = net.export(name)
    # Gluon writes a zip file, and DJL's MXNet 1.9.1 reads only the older format.
    mx.nd.save(parameters, {key: a.as_nd_ndarray() for key, a in npx.load(parameters).items()})


def write_photos() -> None:
    """Smooth colours with grain, of the size and weight of a typical ImageNet photo."""
    from PIL import Image

    random = numpy.random.default_rng(0)
    records = recordio.MXIndexedRecordIO("photos.idx", "photos.rec", "w")
    for key in range(PHOTOS):
        patches = Image.fromarray(random.integers(0, 256, (12, 16, 3), dtype="uint8"))
        pixels = numpy.asarray(patches.resize((500, 375))) + random.normal(0, 12, (375, 500, 1))
        jpeg = io.BytesIO()
        Image.fromarray(pixels.clip(0, 255).astype("uint8")).save(jpeg, "JPEG", quality=90)
        header = recordio.IRHeader(0, key % 10, key, 0)
        records.write_idx(key, recordio.pack(header, jpeg.getvalue()))
    records.close()


def main(digits_csv: str) -> None:
    npx.set_np()
    npx.random.seed(0)
    export(gluon.model_zoo.vision.resnet50_v1(), "resnet", 1, 3, 224, 224)
    export(gluon.model_zoo.vision.mobilenet_v2_1_0(), "mobilenet", 1, 3, 224, 224)
    export(Encoder(), "encoder", 1, 128)
    digits = digits_network()
    export(digits, "digits", 1, 1, 8, 8)
    digits.save_parameters("digits.params")
    table = numpy.loadtxt(digits_csv, delimiter=",", dtype="float32")[:TRAINING_ROWS]
    numpy.save("images.npy", table[:, :-1].reshape(-1, 1, 8, 8) / 16)
    numpy.save("labels.npy", table[:, -1].astype("int64"))
    write_photos()


if __name__ == "__main__":
    main(*sys.argv[1:])
