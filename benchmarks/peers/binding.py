"""The side of MXNet's Python binding. Usage: binding.py WORK VARIANT SECONDS"""

import json
import math
import sys
import time
from collections.abc import Callable

import mxnet as mx
import numpy
from mxnet import autograd, gluon, nd, np, npx

CALLS = 1000

# What the work computes, and a function that does some of it and returns how many units that was.
Work = tuple[numpy.ndarray, Callable[[], int]]


def values(*shape: int) -> numpy.ndarray:
    return ((numpy.arange(math.prod(shape)) * 7 % 13 - 6) / 8).astype("float32").reshape(shape)


def tiny_calls(name: str, variant: str) -> Work:
    if variant == "np":
        npx.set_np()
    module, convolve = (np, npx.convolution) if variant == "np" else (nd, nd.Convolution)
    shapes = (4, 8), (4, 8), (1, 2, 8, 8), (4, 2, 3, 3)
    a, b, image, filters = (module.array(values(*shape)) for shape in shapes)
    call = {
        "add": lambda: module.add(a, b),
        "sum": lambda: module.sum(a, axis=1),
        "convolution": lambda: convolve(
            image, filters, kernel=(3, 3), num_filter=4, stride=(2, 2), pad=(1, 1), no_bias=True
        ),
    }[name]

    def run() -> int:
        for _ in range(CALLS):
            call()
        nd.waitall()
        return CALLS

    return call().asnumpy(), run


def resnet(variant: str) -> Work:
    npx.set_np()
    pixels = values(1, 3, 224, 224)
    net = gluon.SymbolBlock.imports("resnet-symbol.json", ["data"], "resnet-0000.params")
    if variant == "tuned":
        net.optimize_for(np.array(pixels), backend="ONEDNN", static_alloc=True, static_shape=True)
    else:
        net.hybridize()

    def run() -> int:
        net(np.array(pixels)).asnumpy()
        return 1

    return net(np.array(pixels)).asnumpy(), run


def photos(variant: str) -> Work:
    npx.set_np()
    steps = gluon.data.vision.transforms
    transform = steps.Compose([steps.Resize(224), steps.ToTensor()])
    native = variant == "native"
    if native:
        transform = steps.HybridCompose([steps.Resize(224), steps.ToTensor()])
    records = gluon.data.vision.ImageRecordDataset("photos.rec").transform_first(transform)
    loader = gluon.data.DataLoader(records, batch_size=16, num_workers=2, try_nopython=native)

    def run() -> int:
        for images, _ in loader:
            images.wait_to_read()
        return 1

    return [images.mean(axis=(2, 3)).asnumpy() for images, _ in loader][0], run


def digits() -> Work:
    from fixtures import digits_network

    npx.set_np()
    net = digits_network()
    net.load_parameters("digits-0000.params")
    net.hybridize(static_alloc=True, static_shape=True)
    trainer = gluon.Trainer(net.collect_params(), "adam", {"learning_rate": 0.003})
    rows = gluon.data.ArrayDataset(numpy.load("images.npy"), numpy.load("labels.npy"))
    batches = gluon.data.DataLoader(rows, batch_size=32)

    def epoch() -> float:
        total = 0.0
        for images, labels in batches:
            with autograd.record():
                loss = -npx.pick(npx.log_softmax(net(images)), labels).sum()
            loss.backward()
            trainer.step(len(images))
            total += loss.item()
        mx.nd.waitall()
        return total

    def run() -> int:
        epoch()
        return 1

    return numpy.array([epoch()]), run


def prepare(work: str, variant: str) -> Work:
    if work == "resnet":
        return resnet(variant)
    if work == "photos":
        return photos(variant)
    return digits() if work == "digits" else tiny_calls(work, variant)


def main(work: str, variant: str, seconds: str) -> None:
    result, run = prepare(work, variant)
    print(json.dumps({"result": result.ravel().tolist()}), flush=True)
    while sys.stdin.readline():
        start, units = time.perf_counter(), 0
        while time.perf_counter() - start < float(seconds):
            units += run()
        print(json.dumps({"seconds": (time.perf_counter() - start) / units}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
